// What a path has guessed and left undone. It has no bearing on what the path does next: it is
// carried along for engine/triage, which alone reads it, to decide what to report.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Deferred Deferred;

// Branches on values that are not modelled, less those whose two sides have since merged.
typedef struct Guesses {
    uint32_t all;
    uint32_t iterations; // those about which iteration of a summarized loop the path is in
    uint32_t settings;   // those about more than a null pointer or a size
} Guesses;

typedef struct History {
    Guesses guesses;
    const Deferred *deferred; // findings that depend on what the path does next
    uint32_t worked_at;       // when it last did real CUDA work, rather than ask or clean up
    bool made_nothing;        // an allocation of no bytes gave null
    bool skipped_work;        // some thread's share of the work was not run
} History;
