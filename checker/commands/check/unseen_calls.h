// CUDA calls that are in the text and in no unit: those that are compiled out, and those in
// templates that could not be instantiated.
#pragma once

#include "commands/check/check.h"

// The files, headers too, in which some unit has a CUDA call.
Map list_files_with_calls(const Analysis *analysis);

// A file was not analysed if guessed flags compile out all its CUDA calls. Returns whether the job
// reads one, and then adds a notice.
bool report_wholly_compiled_out(const Analysis *analysis, size_t job, const Map *files_with_calls,
                                Report *report);

// Adds notices of the rest, and a failure if the input has CUDA calls and none was analysed.
void report_unseen_calls(const Analysis *analysis, const Map *files_with_calls, Report *report);
