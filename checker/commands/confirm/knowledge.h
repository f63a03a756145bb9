// What the analysis knows of the program that helps to run it and to judge the run.
#pragma once

#include "commands/run/run.h"
#include "link/program.h"
#include "support/map.h"

typedef struct Knowledge {
    VEC(KernelSummary) kernels;
    Map cuda_lines;
    Arena arena;
} Knowledge;

// The program must outlive it.
Knowledge knowledge_of(const Program *program);
void knowledge_free(Knowledge *knowledge);

// Whether a call on this line is to CUDA or leads to it, so that a run would show it.
bool knowledge_calls_cuda_at(const Knowledge *knowledge, Location location);
