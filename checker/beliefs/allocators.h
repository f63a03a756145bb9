// The project's own allocators. A pool, or an allocator with several back ends, does not show on
// any one path what it hands out:
//
//     void *take(size_t n) { return cached(n) ? pop_cached(n) : fresh_device_block(n); }
//     void give(void *p) { if (room()) cache(p); else cudaFree(p); }
//
// But a pair of functions in one file, of which one hands out memory of one kind and the other
// takes it back, is an allocator. The engine then treats them as it treats CUDA's own.
#pragma once

#include "valueflow/effects.h"

typedef enum AllocatorRole { ALLOCATOR_NONE, ALLOCATOR_TAKES, ALLOCATOR_GIVES_BACK } AllocatorRole;

typedef struct Allocator {
    AllocatorRole role;
    ResourceKind kind; // device or pinned memory
    int arg;           // with the block or its address, or API_RESULT
} Allocator;

// By function; to be freed.
Allocator *allocators_find(const Program *program, const Effects *effects);
