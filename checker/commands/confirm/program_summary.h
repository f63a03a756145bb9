// What the analysis knows of the program that helps to run it and to judge the run.
#pragma once

#include "commands/run/run.h"
#include "link/program.h"
#include "support/map.h"

typedef struct ProgramSummary {
    VEC(KernelSummary) kernels;
    Map cuda_lines;
    Arena arena;
} ProgramSummary;

// The program must outlive it.
ProgramSummary program_summary_of(const Program *program);
void program_summary_free(ProgramSummary *summary);

// Whether a call on this line is to CUDA or leads to it, so that a run would show it.
bool program_summary_calls_cuda_at(const ProgramSummary *summary, Location location);
