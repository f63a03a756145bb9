// Threads, on one deterministic schedule. A thread runs from its creation until it blocks, on top
// of its creator's stack, and is woken whenever another thread signals or waits.
#pragma once

#include "engine/domain/state.h"

// A thread that is not yet running, or 0 if the path has too many.
ThreadId add_thread(State *state);

// An outcome is a word that says whether a result is ready, followed by the result.
Value new_outcome(State *state);

// Makes an outcome ready, with what the last planned call returns.
void plan_outcome(State *state, Value outcome);

// Copies the callable and its arguments, plans the thread's run, and returns its handle.
// `outcome` may be unknown.
Value start_thread(State *state, Argument callable, Arguments args, Value outcome);

void start_callback(State *state, const Call *queued, Argument callable, Argument data,
                    size_t parameter_count);

// Stores what the thread returned at `result`, if that is an address.
void join_thread(State *state, Value handle, Value result);
void join_all_threads(State *state);

// Waits until the word at the address is not zero.
void await_word(State *state, Value address);

// Waits until a predicate holds.
void await_predicate(State *state, Argument predicate);

// Only the initial thread runs on top of no other, so only its locks can be met while held.
void lock_mutex(State *state, Value mutex);
void unlock_mutex(State *state, Value mutex);

// The running thread does something that another may be waiting for.
void note_signal(State *state);

// The running thread makes a call that may block until another thread has done its part.
void note_possible_wait(State *state);

// Whether an empty value may only be so because the schedule has run this thread too early.
bool may_be_early(const State *state, Value address, Value value);

// Lets the other threads run.
void yield_thread(State *state);
void wake_threads(State *state);

// Blocks the running thread where it stands. False if it is one that cannot block.
bool park_thread(State *state);

// Ends the running thread at once. False if it is the initial one.
bool exit_thread(State *state, Value result);
