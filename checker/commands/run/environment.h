// The environment that puts a program under the verifier.
#pragma once

#include "commands/run/run.h"

// Ours, with the library preloaded and the run's settings; it ends in a null. Returns why that
// cannot be done, or null. Everything lives in the arena.
const char *environment_for_run(const RunOptions *options, const char *folder, char ***environment,
                                Arena *arena);
