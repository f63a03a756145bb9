// Parse errors, and the problems that a unit reports.
#pragma once

#include "frontend/lower/files.h"

// Keeps the errors in the user's files, and reports missing headers.
void collect_errors(Lowering *l);

// Null if there is none.
const ParseError *first_error_between(const Lowering *l, Spot from, Spot to);
const ParseError *first_error_in(Lowering *l, CXCursor cursor);

void add_lost_code(Lowering *l, IrPlaceId place, IrString function, IrString reason);
