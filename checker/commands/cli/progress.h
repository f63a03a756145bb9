// One line on the terminal that shows how far a check has come.
#pragma once

#include "commands/check/check.h"

// False, doing nothing, unless standard error is a terminal.
bool progress_attach(CheckRequest *request);
void progress_clear(void);
