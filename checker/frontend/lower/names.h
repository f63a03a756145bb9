// What declarations are called: for people and models, and across units.
#pragma once

#include "frontend/lower/context.h"

bool is_closure(Lowering *l, CXCursor record);

const char *qualified_name(Lowering *l, CXCursor declaration);
IrString record_key(Lowering *l, CXCursor record);
IrString symbol_key(Lowering *l, CXCursor declaration);
IrString selector_of(Lowering *l, CXCursor method);
