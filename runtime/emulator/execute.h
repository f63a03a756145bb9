// Runs kernels in runtime/ptx, on the emulator's memory.
#pragma once

#include "runtime/emulator/jobs.h"
#include "runtime/emulator/launch.h"
#include "runtime/emulator/programs.h"

// Copies the launch's parameters. Null if the kernel cannot be executed, which it reports.
Job *execute_prepare(const Launch *launch, const Kernel *kernel, Program *program, uint64_t ticket);

// Tells the log's header how far a running kernel has got.
void execute_show_progress(void);

// Ends the kernels that are running. They count as skipped.
void execute_cancel(void);
