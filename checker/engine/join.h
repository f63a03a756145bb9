// Comparing and joining the values of two paths that have the same stack.
#pragma once

#include "engine/state.h"

// Whether joining them would lose track of a resource, a callee or a choice of device.
bool differ_in_what_matters(const State *a, const State *b);

void join_states(State *into, const State *other, bool cuda_differs);
