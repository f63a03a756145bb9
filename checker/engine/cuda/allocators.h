// Calls to the project's own allocators, which beliefs/allocators.h infers.
#pragma once

#include "engine/domain/invocation.h"

// Does what CUDA's own allocation or release would. False if the callee should be followed.
bool call_allocator(State *state, const Invocation *call);
