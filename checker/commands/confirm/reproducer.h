// The command that repeats a run.
#pragma once

#include "commands/run/run.h"

// Quoted for a POSIX shell.
const char *reproducer_command(const RunOptions *options, Arena *arena);
