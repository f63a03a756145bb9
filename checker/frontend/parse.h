// One job through libclang, with the flags that make nvcc's dialect parse.
#pragma once

#include "project/job.h"

#include <clang-c/Index.h>

typedef struct Parse {
    CXIndex index;
    CXTranslationUnit unit; // null if libclang refused the file
    enum CXErrorCode error;
} Parse;

// `precompiled` names a precompiled header made for this job, or is null.
Parse parse_job(const Job *job, const char *precompiled, const Overlay *overlays,
                size_t overlay_count);
void parse_free(Parse *parse);
