// Accounts for every CUDA call in the text of the project's files. Each was lowered, is device
// code, is compiled out, or lies in a template with no instantiation; any other is reported as
// lost. So code that clang drops without a trace cannot look clean, whatever made it do so.
#pragma once

#include "frontend/lower/files.h"

void collect_skipped_ranges(Lowering *l);
const Skipped *skipped_range_at(const Lowering *l, Spot spot); // or null

void note_lowered(Lowering *l, CXCursor function);

// After all else has been lowered.
void account_for_calls(Lowering *l);
