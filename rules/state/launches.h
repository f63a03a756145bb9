// What every form of launch comes down to, and the limits that a program has set for its kernels.
#pragma once

#include "rules/state/facts.h"

typedef struct LaunchShape {
    Number grid[3], block[3];
    Number shared; // the dynamic bytes
} LaunchShape;

LaunchShape launch_shape(const Facts *facts);

typedef struct SharedLimit {
    Number bytes;
    Site site;      // where it was set; 0 if it was not
    Site elsewhere; // where it was set for another device, or 0
} SharedLimit;

// The limit on dynamic shared memory for the call's kernel and device; false if it is unknown.
bool shared_limit(const Facts *facts, SharedLimit *limit);
