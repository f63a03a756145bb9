// The arguments with which clang parses a job: its own flags, and those for nvcc's dialect.
#pragma once

#include "project/job.h"

// Without clang's name and the source. `precompiled` names a precompiled header, or is null.
Strings arguments_for_clang(const Job *job, const char *precompiled);
