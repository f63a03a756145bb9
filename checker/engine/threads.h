// Threads, on one deterministic schedule. A thread runs from its creation until it blocks, on top
// of its creator's stack, and is woken whenever another thread signals or waits.
#pragma once

#include "engine/state.h"

// A thread that is not yet running, or 0 if the path has too many.
ThreadId add_thread(State *state);

// Copies the callable and its arguments, and plans the thread's run. If `outcome` is an address,
// the thread leaves a nonzero word there when it ends, and its result after that.
// Returns its handle.
Value start_thread(State *state, Argument callable, Arguments args, Value outcome);

void start_callback(State *state, const Call *queued, Argument callable, Argument data,
                    size_t parameter_count);

void join_thread(State *state, Value handle);
void join_all_threads(State *state);

// Waits until the word at the address is not zero.
void await_word(State *state, Value address);

// Waits until a predicate holds.
void await_predicate(State *state, Argument predicate);

// The running thread does something that another may be waiting for.
void note_signal(State *state);

// Lets the other threads run.
void yield_thread(State *state);
void wake_threads(State *state);

// Blocks the running thread where it stands. False if it is one that cannot block.
bool park_thread(State *state);

// Ends the running thread at once. False if it is the initial one.
bool exit_thread(State *state);

// Whether a site is known to precede the running thread's present.
bool happened_before(const State *state, Site site);
