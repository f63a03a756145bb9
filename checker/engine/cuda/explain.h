// What a path knows at the line that `why` asks about, in words, and the counts for `--statistics`.
// All of this does nothing unless there is a journal.
#pragma once

#include "engine/domain/invocation.h"

// The path is about to run this many instructions.
void explain_arrival(const State *state, uint32_t count);

// A CUDA call is about to be made.
void explain_call(State *state, const Call *call);

// Any call is, with its callee resolved as far as it can be.
void explain_callee(const State *state, const Invocation *call);

// The host reads or writes through the pointer that is written as `text`.
void explain_access(State *state, Value pointer, const char *text);

// Nothing points to a resource any more, but the program is not held to releasing it.
void explain_escape(const State *state, AtomId resource);

// The process is exiting, or the entry point returning, with what it has not released.
void note_leaks_at_exit(const State *state);
void explain_survivors(const State *state);
