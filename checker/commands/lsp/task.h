// Work done in a forked process, which sees the server's memory as it was. The server stays
// responsive, cancels by killing, and outlives any crash.
#pragma once

#include "commands/lsp/rpc.h"

#include <stdio.h>
#include <sys/types.h>

// A zeroed Task is idle.
typedef struct Task {
    pid_t process;
    int pipe;
    Bytes output;
} Task;

// False if no process could be made.
bool task_start(Task *task, void (*work)(FILE *out, void *context), void *context);

// Call when the pipe is readable. True once the work is over; its output stays until task_stop.
bool task_read(Task *task);

// Ends the work if it is still going, and makes the task idle.
void task_stop(Task *task);
