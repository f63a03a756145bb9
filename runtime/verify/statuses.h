// Judges what a call returned, and what the program then does about it.
#pragma once

#include "runtime/verify/operands.h"
#include "runtime/verify/record.h"

// Runs before the model is told of the call. `findings` are those of the call's own check.
void statuses_judge(const Described *described, const Findings *findings, bool injected);
