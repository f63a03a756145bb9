// Which fields and globals own resources, and which functions fill and empty them.
//
//     void Tally::open() { cudaMalloc(&counts, n); cudaMalloc(&spill, n); }
//     Tally::~Tally() { cudaFree(counts); }
//
// The destructor is the clean-up of the group `Tally`. That it releases `counts` shows that the
// program believes such fields to be owned, so leaving out `spill` is a leak.
#pragma once

#include "valueflow/effects.h"

typedef struct EffectSite {
    const Function *function;
    const Effect *effect;
} EffectSite;

typedef VEC(EffectSite) EffectSites;
typedef VEC(HolderId) HolderIds;

// All that the program does with one holder.
typedef struct Holding {
    EffectSites makes, releases; // the latter by CUDA or by the host
    HolderIds copies;            // the holders that are given its value
    const HolderIds *group;      // those of its record or file that are filled or emptied
    uint32_t bit;                // its place in a Conduct's sets, counted from 1; 0: it has none
    uint32_t kinds;              // a bit for each kind that is made for it, pageable memory too
    bool given_others;           // it is also given values that are not made on the spot
    bool kept;                   // library code, or memory with no name, is given its resource
    bool passed;                 // unseen code is, in a place where that may be its release
    bool filled_unseen;          // unseen code is given its address
    bool counts_devices;         // it is given the number of devices
    bool is_device;              // it is a device or context that the program selects
    bool follows_current;        // and somewhere it is set from the current device
} Holding;

// What a function and its callees do, as sets of holders.
typedef struct Conduct {
    uint64_t *fills;   // at any time
    uint64_t *leaves;  // filled, as the last thing done with them
    uint64_t *empties; // released, as the last thing done with them
} Conduct;

typedef struct Ownership {
    const Effects *effects;
    Holding *holdings; // by holder
    Conduct *conducts; // by function; blank if it does nothing of the kind
    bool *done;        // by function
    size_t words;      // in each set
    VEC(HolderIds *) groups;
    Arena arena;
} Ownership;

Ownership ownership_find(const Program *program, const Effects *effects);
void ownership_free(Ownership *ownership);

bool fills(const Ownership *ownership, const Function *function, HolderId holder);
bool leaves_filled(const Ownership *ownership, const Function *function, HolderId holder);
bool empties(const Ownership *ownership, const Function *function, HolderId holder);

// How many holders of a group the function empties; 0 if it fills any.
size_t cleans_up(const Ownership *ownership, const Function *function, const HolderIds *group);

// Whether something that is given the holder's value is released, or kept by library code.
bool is_handed_over(const Ownership *ownership, HolderId holder);

// Whether code that is not in sight may be what calls the function.
bool is_called_from_outside(const Function *function);

// The functions that empty any of the holders. To be freed.
Functions functions_emptying(const Ownership *ownership, const HolderIds *holders);
