// Parse errors, and the problems that a unit reports.
#pragma once

#include "frontend/lower/files.h"

// Keeps the errors in the user's files, and reports missing headers.
void collect_errors(Lowering *l);

// Null if there is none.
const ParseError *first_error_between(const Lowering *l, Spot from, Spot to);
const ParseError *first_error_in(Lowering *l, CXCursor cursor);

// Reports the function definitions that an error in their heading removed from the tree.
// `definitions` are those that are in it.
void note_lost_definitions(Lowering *l, const Cursors *definitions);

void add_lost_code(Lowering *l, IrPlaceId place, IrString function, IrString reason);
