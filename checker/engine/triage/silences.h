// The named silences that drop a violation for what its own path has assumed. Each is described,
// with an example, in journal/silences.def.
#pragma once

#include "engine/triage/candidate.h"

// The first that applies, or SILENCE_NONE.
Silence silence_for(const State *state, const Violation *violation);

// Records in the journal that a silence has dropped a candidate.
void hold_back(const Analysis *analysis, const Candidate *candidate, Silence silence);
