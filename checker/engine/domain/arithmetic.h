// Integer reasoning: enough to prune impossible branches and to remember the ones taken.
// Symbols have ranges. Expressions are interned, so a condition met twice is answered alike.
#pragma once

#include "engine/domain/constraints.h"
#include "rules/truth.h"

static inline bool is_comparison(IrOperator operation)
{
    return operation >= IR_EQ && operation <= IR_GE;
}

Range range_of_type(const Type *type);

// The plain number, if the path has narrowed a symbol to one.
Value settle(const State *state, Value value);

// `type` is the operands'; null means int64_t.
Value compute(State *state, IrOperator operation, Value left, Value right, const Type *type);
Value compute_unary(State *state, IrOperator operation, Value operand, const Type *type);
Value convert(State *state, Value value, const Type *to);

// pointer + count * stride
Value advance(State *state, Value pointer, Value count, int64_t stride);

// The step between the offsets that a symbolic index can have.
int64_t stride_of(const Analysis *analysis, AtomId index);

Truth truth_of(State *state, Value value);
