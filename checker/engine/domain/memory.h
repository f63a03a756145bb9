// Reading and writing the abstract heap, at exact and at symbolic offsets.
#pragma once

#include "engine/domain/objects.h"

// What bytes of an object hold, without regard to cells at other symbolic offsets.
Value object_read(const Object *object, AtomId index, int64_t offset, int64_t size);

// What is at an address. Unknown contents get a name, so that the next load agrees.
Value load(State *state, Value address, int64_t size, Range range);
Value load_word(State *state, Value address);
Value load_typed(State *state, Value address, const Type *type);

void store(State *state, Value address, int64_t size, Value value);
void store_word(State *state, Value address, Value value);
void copy_bytes(State *state, Value to, Value from, int64_t size);

// The engine's own note on an address: a dynamic type, or that a static is initialized.
Value mark_at(const State *state, Value address);
void set_mark(State *state, Value address, Value mark);
