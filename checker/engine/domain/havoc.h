// Havoc makes memory unknown, and escape gives up the program's sole hold on a resource. Whoever
// calls these first names the silence that is at work, with erase_because.
#pragma once

#include "engine/domain/erasure.h"

// The engine can no longer tell who holds the value: its pointee may change, and be released.
void havoc(State *state, Value value);

// Someone else may release what the value points to, but its contents stay.
void escape(State *state, Value value);

// A range of memory may have been given any contents, and the old ones kept elsewhere.
void havoc_range(State *state, Value address, int64_t size);

// A range of memory may have been read, and the addresses in it kept.
void havoc_pointees(State *state, Value address, int64_t size);

// Data of unknown length is written at the address. Such writes fill buffers, not the pointers
// that happen to follow a buffer in a struct.
void overwrite_data(State *state, Value address);

bool global_is_havocked(const Symbol *global, GlobalHavoc lost);

// Those globals, and all objects that have escaped, may have changed.
void havoc_globals(State *state, GlobalHavoc lost);

// Unseen code may have changed the context, waited for queued work, or read the last error.
void havoc_cuda(State *state);

// Whether a resource, function or typed object is at most `depth` pointers away.
bool leads_to_tracked(const State *state, Value value, int depth);
