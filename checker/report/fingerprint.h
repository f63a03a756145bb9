// A name for a finding that survives moved lines, reformatting and reworded messages.
#pragma once

#include "report/sources.h"

typedef struct Fingerprint {
    char text[32];
} Fingerprint;

// From the rule, the file, the enclosing function and the call's tokens. Copies of one mistake
// within one function share it.
Fingerprint fingerprint_of(Sources *sources, const Finding *finding);

// For formats that merge equal fingerprints: later copies get a number. `seen` starts empty.
Fingerprint fingerprint_distinct(Sources *sources, const Finding *finding, Map *seen);

// From the tokens on the lines around a finding, which tells such copies apart.
Fingerprint fingerprint_of_surroundings(Sources *sources, const Finding *finding);
