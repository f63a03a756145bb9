// Chooses the entry points. First come each main and the functions that nothing calls; then, round
// by round, the functions whose CUDA calls no path has reached.
#pragma once

#include "engine/analysis.h"

typedef struct Entries {
    const Workshop *workshops; // they record what has been reached
    unsigned workshop_count;
    bool *wanted, *tried; // by function
    Functions chosen;
} Entries;

// With the first round chosen.
Entries entries_open(const Workshop *workshops, unsigned workshop_count);
void entries_add_unreached(Entries *entries);
void entries_close(Entries *entries);
