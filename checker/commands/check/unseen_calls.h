// CUDA calls that are in the text and in no unit: those that are compiled out, and those in
// templates that could not be instantiated.
#pragma once

#include "commands/check/check.h"

// A file whose flags were guessed, and all of whose CUDA calls they compile out, was not analysed.
// Returns whether the job's source is one, and then adds a notice.
bool report_wholly_compiled_out(const Analysis *analysis, size_t job, Report *report);

// Adds notices of the rest, and a failure if the input has CUDA calls and none was analysed.
void report_unseen_calls(const Analysis *analysis, Report *report);
