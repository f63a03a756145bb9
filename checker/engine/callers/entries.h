// Chooses the entry points. First come each main and the functions that nothing calls; then, round
// by round, the functions whose CUDA calls no path has reached.
#pragma once

#include "engine/domain/analysis.h"

typedef struct Entries {
    const Worker *workers; // they record what has been reached
    unsigned worker_count;
    bool *wanted, *tried; // by function
    Functions chosen;
} Entries;

// With the first round chosen.
Entries entries_open(const Worker *workers, unsigned worker_count);
void entries_add_unreached(Entries *entries);
void entries_close(Entries *entries);
