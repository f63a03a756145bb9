// The effects of calls that a path does not follow.
#pragma once

#include "engine/domain/arguments.h"

// The effects of a call to code with no body: a harmless standard function, or anything at all.
void call_harmless(State *state, const Symbol *callee, Arguments args);
void pass_to_library(State *state, Arguments args);
void call_unseen(State *state, Arguments args);

// The effects of a call to a function that is not worth following.
void call_skipped(State *state, const Function *callee, Arguments args);

// Whether the function or its callees touch a global that holds something the path tracks.
bool touches_tracked_global(State *state, const Function *function);
