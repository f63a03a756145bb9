// Making, copying and destroying C++ objects where the source does not spell it out. All of these
// take effect after what the step has already planned.
#pragma once

#include "engine/domain/state.h"

// How to copy: IR_ASSIGNS and IR_MOVES.
typedef unsigned CopyMode;

enum { MAX_ELEMENTS = 32 }; // longer arrays of objects are not followed one by one

void construct_default(State *state, Value address, const Type *type);
void construct_memberwise(State *state, Value address, const Type *type);
// Their memory is zeroed already.
void construct_elements(State *state, Value first, const Type *type, Value count);
void set_dynamic_type(State *state, Value address, const Type *type);

void copy_object(State *state, Value to, Value from, const Type *type, CopyMode mode);
void copy_memberwise(State *state, Value to, Value from, const Type *type, CopyMode mode);
void copy_elements(State *state, Value to, Value from, const Type *type, Value count,
                   CopyMode mode);

// A class's own or inherited allocation function, by its kind and the name that the IR gives it.
const Symbol *find_allocator(const Type *type, IrMemberKind kind, const char *form);
bool allocates_itself(const Type *type);

Task destruction(Value address, const Type *type);
void destroy(State *state, Value address, const Type *type);
void destroy_elements(State *state, Value first, const Type *type, Value count);
// Raw memory for `count` objects, from the class's own operator new if it has one.
void plan_new(State *state, const Type *type, Value count, bool array, IrReg result);
void delete_object(State *state, Value pointer, const Type *type, bool array);

void swap_objects(State *state, Value a, Value b, const Type *type);

void plan_store(State *state, Value address, int64_t size, Value value);
