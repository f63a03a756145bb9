// The command that repeats a run.
#pragma once

#include "run/run.h"

// Quoted for a POSIX shell.
const char *reproducer_command(const RunOptions *options, Arena *arena);
