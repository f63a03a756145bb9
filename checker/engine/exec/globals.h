// Variables with static or thread storage.
#pragma once

#include "engine/domain/state.h"

Value global_address(State *state, const Symbol *global);

// Runs a global's initializer, and arranges for its destructor. Does nothing the second time.
void initialize_global(State *state, const Symbol *global);
