// Turns jobs into IR units: from the cache where it can, else in worker processes, so that a
// crash, a hang or a runaway parse costs one file.
#pragma once

#include "ir/ir.h"
#include "project/job.h"
#include "support/hash.h"

typedef struct WorkerOptions {
    unsigned workers;      // 0: one for each processor
    const char *cache_dir; // null: under $XDG_CACHE_HOME
    bool no_cache;
    unsigned time_limit;   // processor seconds for one file; 0: the default
    unsigned memory_limit; // megabytes for one worker; 0: the default
    bool list_system_inputs;
    bool skip_unrelated; // the jobs are a whole program, so those far from CUDA need no unit
    const char *focus;   // only this file's unused templates are instantiated; null: all
    const Overlay *overlays;
    size_t overlay_count;
    // Either may be null. `cancelled` is polled every few milliseconds.
    void (*progress)(size_t done, size_t total, const char *source, void *context);
    bool (*cancelled)(void *context);
    void *context;
} WorkerOptions;

// What became of one job. It has a unit or a failure, or neither if it was left unparsed because
// it cannot matter to CUDA.
typedef struct Extraction {
    IrUnit *unit;
    char *failure;      // the cause, without the file's name: "the parser crashed (signal 11)"
    Hash hash;          // equal for equal units
    Strings inputs;     // the files that were read, by default without system headers; absolute
    size_t error_count; // of the parse, whether or not any cost code
    bool cached;
    bool no_parser; // the failure is that the parser cannot start
} Extraction;

// One extraction for each job, in order.
Extraction *workers_run(const Job *jobs, size_t count, const WorkerOptions *options);
void extractions_free(Extraction *extractions, size_t count);

// The clang command that parses a job as a worker does, but with nothing precompiled.
Strings workers_command(const Job *job);
