// What the logs of a finished run come to.
#pragma once

#include "commands/run/logs.h"

// Fills in the result, with an error if the program was not fully observed.
void outcome_gather(const RunOptions *options, Logs *logs, RunResult *result);
