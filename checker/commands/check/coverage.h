// Says what was and was not analysed, so that a run that missed something never looks clean.
#pragma once

#include "commands/check/check.h"

// Fills in the report's counts of files and its notices, and the analysis's `whole_files`.
void coverage_report(Analysis *analysis, Report *report);
