#include "engine/triage/candidate.h"

Candidate *new_candidate(State *state, const Violation *violation)
{
    Analysis *analysis = state->analysis;
    Candidate *candidate = ARENA_NEW(&analysis->arena, Candidate, 1);
    *candidate = (Candidate){.violation = *violation,
                             .site = site_here(state),
                             .assumptions = VEC_LAST(analysis->group),
                             .path = analysis->group.count - 1,
                             .state = state};
    return candidate;
}
