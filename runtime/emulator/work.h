// What a stream can be asked to do, and the doing of it.
#pragma once

#include "runtime/emulator/contexts.h"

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
        Status fault; // what the kernel would raise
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

// Runs anything but host work. A fault is left in the context.
void work_run(const Work *work, Context *context);
