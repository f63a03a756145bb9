// Plans which of a file's system headers are parsed ahead of it, as a chain of layers that other
// files can share. The plan depends on that file alone, so its unit does too.
#pragma once

#include "project/include_graph.h"

typedef struct Prefix {
    Job job;        // the language, toolkit and those flags that system headers can notice
    Strings layers; // the text of each; the first may be empty, and then holds the dialect alone
} Prefix;

Prefix prefix_plan(const Job *job, const IncludeGraph *includes);
void prefix_free(Prefix *prefix);
