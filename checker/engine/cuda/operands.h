// Translation between the engine's values and the state model's operands.
#pragma once

#include "engine/domain/state.h"

// `text` names it in messages, and may be null or empty.
Operand operand_of(State *state, Value value, const char *text);
Value value_of_operand(State *state, Operand operand);

// Whether the model has, or can presume, a record of what the value points into.
bool is_tracked(const State *state, Value value);
