// Host memory that CUDA keeps the address of.
#pragma once

#include "engine/domain/state.h"

// Whether a local variable's function has returned, or a heap block has been freed.
bool host_data_is_gone(const State *state, AtomId atom);
