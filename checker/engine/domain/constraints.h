// The ranges that a path has learned for its symbols and expressions.
#pragma once

#include "engine/domain/state.h"

Range range_of(const State *state, Value value);

// Records that the value lies in the range, and what follows for its operands. A range that it
// cannot lie in is ignored.
void narrow(State *state, Value value, Range range);

// Keeps the constraints that hold on both paths.
void join_constraints(State *into, const State *other);

static inline Range range_hull(Range a, Range b)
{
    return (Range){a.min < b.min ? a.min : b.min, a.max > b.max ? a.max : b.max};
}

static inline bool ranges_overlap(Range a, Range b)
{
    return a.min <= b.max && b.min <= a.max;
}
