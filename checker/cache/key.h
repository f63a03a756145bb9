// Names a job's unit by what it is made from, in a way that holds for any checkout.
#pragma once

#include "cache/record.h"
#include "project/include_graph.h"

// The folder that moves as a whole when the job's project is checked out elsewhere, to be freed:
// the repository, or else the nearest folder that holds the source and its headers.
char *key_root(const Job *job, const IncludeGraph *includes);

// `maker` identifies the code that makes units. The key covers the project's own files, and which
// includes were found where; the rest of what was read is checked through the unit's record.
Hash key_of_job(const Job *job, const IncludeGraph *includes, Anchors anchors, Hash maker);

// What clang takes from the machine rather than from its command line.
Hash key_of_environment(void);
