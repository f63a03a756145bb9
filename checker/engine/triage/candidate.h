// A violation on one path, which may yet become a finding.
#pragma once

#include "engine/domain/state.h"

struct Candidate {
    Violation violation;
    Site site;
    Assumptions assumptions;
    size_t path;
    State *state;           // until the step ends
    bool may_be_handler;    // the program has only waited between a failure and this check
    bool aborted, survived; // what became of the paths that it waits on
};

// For the path that is taking its step.
Candidate *new_candidate(State *state, const Violation *violation);

static inline bool rule_has(RuleId rule, unsigned traits)
{
    return rule_info(rule)->traits & traits;
}

static inline bool is_race(RuleId rule)
{
    return rule == RULE_UNSYNCHRONIZED_ACCESS || rule == RULE_UNFINISHED_EVENT;
}

// Whether the path has done real CUDA work since a site.
static inline bool worked_since(const State *state, Site site)
{
    return state->history.worked_at > site_record(state->analysis, site)->clock;
}
