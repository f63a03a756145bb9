// The pointers that a launch hands to its kernel, and what the kernel does with each.
#pragma once

#include "engine/domain/invocation.h"

typedef VEC(KernelPointer) KernelPointers;

// For a call that follows a launching row. To be freed.
KernelPointers kernel_pointers_of(State *state, const ApiFunction *row, const Invocation *call);
