// How much of the program's CUDA code the checker reached and understood.
#pragma once

#include "support/arena.h"

#include <stddef.h>

typedef struct Count {
    const char *name;
    size_t count;
} Count;

typedef struct Counts {
    const Count *items; // the largest first
    size_t count;
} Counts;

typedef struct Statistics {
    size_t calls; // CUDA calls and launches in the source that was parsed
    size_t reached, with_operands, with_context;
    Counts silences; // the places where each applied
    Counts erasers;  // unseen functions, by the facts that their calls erased
} Statistics;

// A copy of the largest counts, up to `limit` of them and without the zeros.
Counts counts_ranked(const Count *items, size_t count, size_t limit, Arena *arena);
