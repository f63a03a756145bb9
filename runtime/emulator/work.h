// What a stream can be asked to do, and the doing of it.
#pragma once

#include "runtime/emulator/jobs.h"

// Rows of bytes, in slices.
typedef struct Block {
    Address start;
    size_t pitch, rows; // rows in each slice
} Block;

typedef enum WorkKind {
    WORK_NOTHING,
    WORK_COPY,
    WORK_FILL,
    WORK_KERNEL,
    WORK_HOST,
    WORK_RELEASE,
    // These are only ever a graph's nodes, and are dealt with as it is launched.
    WORK_RECORD,
    WORK_AWAIT,
    WORK_GRAPH_ALLOCATE,
    WORK_GRAPH_FREE,
} WorkKind;

typedef struct Work {
    WorkKind kind;
    union {
        struct {
            Block to, from;
            Extent extent; // its width is in bytes
            void *staged;  // a private copy of the source, freed once it is used
            uint32_t pattern, pattern_size;
        };
        struct {
            Job *job;        // null if the kernel is skipped
            Status fault;    // what it would then raise
            uint64_t ticket; // the verifier's, or 0
        };
        struct {
            HostFunction *function;
            StreamCallback *callback; // one of the two is set
            void *data;
            Handle stream;
        };
        Address released; // or allocated
        Handle event;
    };
} Work;

// The bytes from a block's start to its last; false if that overflows.
bool block_span(Block block, Extent extent, uint64_t *span);

static inline Job *work_job(const Work *work)
{
    return work->kind == WORK_KERNEL ? work->job : NULL;
}

// Runs anything but host work. A job releases the lock meanwhile. A fault is left in the context.
void work_run(const Work *work, Context *context);
