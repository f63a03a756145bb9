// What escapes into code that the path does not follow becomes unknown.
#pragma once

#include "engine/state.h"

// The engine can no longer tell who holds the value: its pointee may change, and be released.
void lose(State *state, Value value);

// Someone else may release what the value points to, but its contents stay.
void disown(State *state, Value value);

// A range of memory may have been given any contents, and the old ones kept elsewhere.
void forget_range(State *state, Value address, int64_t size);

// A range of memory may have been read, and the addresses in it kept.
void expose_range(State *state, Value address, int64_t size);

// Data of unknown length is written at the address. Such writes fill buffers, not the pointers
// that happen to follow a buffer in a struct.
void overwrite_data(State *state, Value address);

bool global_is_lost(const Symbol *global, LostGlobals lost);

// Those globals, and all objects that have escaped, may have changed.
void lose_globals(State *state, LostGlobals lost);

// Whether a resource, function or typed object is at most `depth` pointers away.
bool leads_to_tracked(const State *state, Value value, int depth);
