// A function that is meant to leave its caller's stack of contexts as it found it, and does not.
#pragma once

#include "engine/domain/state.h"

// For the function that the path is leaving.
void check_context_balance(State *state);
