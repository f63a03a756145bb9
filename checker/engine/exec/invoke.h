// What library templates do with the arguments that they forward: convert them, choose a
// constructor or call operator, and call it.
#pragma once

#include "engine/exec/calls.h"
#include "engine/exec/lifecycle.h"

// An argument's value, read through its reference if it is one.
Value scalar_of(State *state, Argument arg);

// An argument that refers to the object at an address, and may not be moved from.
Argument lvalue_of(State *state, Value address, const Type *type);

Argument pointer_argument(State *state, Value address, const Type *type);

// Whether the argument may be moved from.
CopyMode mode_of(Argument arg);

// Constructs a `type` from the arguments, as emplace would.
void construct_from(State *state, Value address, const Type *type, Arguments args);
void assign_from(State *state, Value address, const Type *type, Argument arg);

void fill_elements(State *state, Value first, const Type *type, Value count, Argument value,
                   bool assigns);

// A copy that outlives the argument. A record's is to be destroyed.
Argument decay_copy(State *state, Argument arg);

// Calls a function pointer, member function pointer, functor or std::function.
void plan_invoke(State *state, Argument callable, Arguments args, Result result);
