// Join: one state that stands for two paths at the same place.
//
//     int n = 4;
//     float *p = a;
//     if (big) { n = 64; p = b; }
//
// After the `if`, memory is compared cell by cell. What is equal is kept. `n` becomes a new symbol
// with the range 4..64. If `a` and `b` are different resources, no one value is true of `p`: it
// becomes unknown and both resources escape, since either can now be reached unseen. That would
// lose what matters, so such paths are joined only when there are too many (see explore/merge.h).
// A variable that is unset on one path takes the other's value, and dead ones are not compared.
#pragma once

#include "engine/domain/state.h"

// Whether joining them would lose track of a resource, a callee or a choice of device.
bool differ_in_what_matters(const State *a, const State *b);

void join_states(State *into, const State *other, bool cuda_differs);
