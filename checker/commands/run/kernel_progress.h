// Shows on a terminal how far a long kernel has got.
#pragma once

#include "commands/run/run.h"
#include "runtime/base/protocol.h"

typedef struct KernelProgress {
    const char *folder; // of the run; null if nothing is to be shown
    unsigned sightings; // in how many updates in a row a kernel was running
    bool shown;
} KernelProgress;

KernelProgress kernel_progress_start(const RunOptions *options, const char *folder);
void kernel_progress_update(KernelProgress *progress);
void kernel_progress_clear(KernelProgress *progress);

// Such as "the kernel 'scan', at block 12 of 4096".
const char *kernel_progress_describe(const RunningKernel *kernel, Arena *arena);
