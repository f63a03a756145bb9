// A process that exits releases everything, so what it still holds is no leak as a rule. But a
// clean-up that releases three buffers and leaves out a fourth shows a belief, and breaks it:
//
//     cudaFree(a); cudaFree(b); cudaFree(c);
//     return 0;                              // and d?
#pragma once

#include "engine/triage/candidate.h"

void tally_making(State *state);
void tally_release(State *state, ResourceId id, Site site);

// Takes the leaks that are found as the process exits, and reports those that have been left out.
typedef struct ExitLeaks {
    State *state;
    VEC(Violation) lists[TALLY_KINDS];
} ExitLeaks;

void exit_leaks_add(ExitLeaks *leaks, ResourceId id);
void exit_leaks_report(ExitLeaks *leaks);

// Adds to a leak the place where its function releases other things, which is where the cure goes.
void note_clean_up(const State *state, Violation *leak);
