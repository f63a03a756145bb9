// Starts a program and sees it and all its descendants to their end.
#pragma once

#include "commands/run/kernel_progress.h"

typedef struct Ending {
    int start_error; // an errno, if the program could not be started
    int wait_status;
    bool timed_out, left_running;
} Ending;

// What to do meanwhile, whenever `file` is readable. A file of -1 never is.
typedef struct PollHandler {
    int file;
    void (*run)(const struct PollHandler *handler);
    void *data;
    KernelProgress *progress; // is kept up to date
} PollHandler;

Ending supervise(const RunOptions *options, char *const *environment, const PollHandler *handler);
