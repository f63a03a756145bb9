// Constant expressions. Those that name a CUDA flag or status keep their structure.
#pragma once

#include "frontend/lower/tree.h"

bool is_constant(Lowering *l, Node *node);
// Whether it is an integer that one IR_CONST can stand for; that is then named `node->name`.
bool fold(Lowering *l, Node *node, int64_t *value);
bool evaluate_integer(CXCursor expression, int64_t *value);
