// Work that takes time, and so runs outside the lock: a kernel, or a library's routine.
#pragma once

#include "runtime/emulator/contexts.h"

// It is the first member of what describes the work. Tasks and graphs' nodes hold it.
typedef struct Job {
    unsigned holders;
    // It has the lock at its start and its end. Returns the fault, if any.
    Status (*run)(const struct Job *job, Context *context);
    void (*dispose)(struct Job *job); // may be null
} Job;

// Both accept null.
void job_hold(Job *job);
void job_drop(Job *job);

// Queues a job that nothing holds yet. A null one stands for work that is skipped.
Status job_submit(Job *job, uint64_t ticket, Status predicted_fault);

// Says in the report that something was not computed, and why; once for each name.
void job_explain_skip(const char *name, const char *reason);

// Starts a detached thread that gets none of the program's signals.
bool thread_start(void *(*body)(void *), void *argument);
