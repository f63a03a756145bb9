#include "engine/verdicts.h"

#include "engine/facts.h"
#include "engine/numbers.h"
#include "engine/story.h"
#include "engine/threads.h"

enum { MAX_SUSPICIONS = 32, MAX_WORK_AFTER_FAILURE = 12 };

typedef enum SuspicionKind {
    SUSPECT_LEAK,        // reported if the program goes on
    SUSPECT_UNREADY,     // reported if "not ready" always ends the program
    SUSPECT_STALE_ABORT, // the path on which the check sees the old failure
    SUSPECT_STALE_GHOST, // a path on which it does not, to see what the program had in mind
} SuspicionKind;

// A finding that depends on what the path does next.
struct Suspicion {
    SuspicionKind kind;
    Candidate *candidate;
    const Suspicion *next;
    uint32_t length;
};

void begin_step(State *state)
{
    Analysis *analysis = state->analysis;
    VEC_PUSH(analysis->witnesses,
             (Witness){state->assumed, state->unready,
                       range_of(state, value_of_atom(analysis->device_count)),
                       range_of(state, value_of_atom(analysis->argument_count)), state->guesses > 0,
                       state->vague, state->is_child, false});
}

void note_release(State *state, Value released)
{
    if (state->analysis->witnesses.count && !state->made_nothing &&
        truth_of(state, released) == TRUTH_FALSE)
        VEC_LAST(state->analysis->witnesses).releases_null = true;
}

static bool has_trait(RuleId rule, unsigned trait)
{
    return rule_info(rule)->traits & trait;
}

static bool worked_since(const State *state, Site site)
{
    return state->worked_at > site_record(state->analysis, site)->clock;
}

// After a failure, what went undone is mostly the failure's own doing.
static bool counts_after_failure(const State *state, RuleId rule)
{
    bool sticky = state->assumed.failure.kind == FAILURE_STICKY;
    if (rule == RULE_LEAK)
        return !sticky;
    if (has_trait(rule, RULE_ABSENCE) && worked_since(state, state->assumed.site))
        return false;
    return has_trait(rule, RULE_ERROR_PATHS);
}

// What an open holder is presumed to hold may be just what a flag beside it says that it does not.
static bool rests_on_weak_presumption(const State *state, const Violation *violation)
{
    const Analysis *analysis = state->analysis;
    ResourceId subject = violation->subject;
    const Atom *atom = subject < analysis->atoms.count ? atom_of(analysis, subject) : NULL;
    const Content *content = atom && atom->kind == ATOM_SYMBOL ? atom->symbol.content : NULL;
    if (!content)
        return false;
    bool holds_for_both = violation->rule == RULE_MISMATCHED_FREE ||
                          has_trait(violation->rule, RULE_LIFETIME) ||
                          (violation->rule == RULE_COPY_DIRECTION && !content->apart);
    if (content->or_managed && !holds_for_both)
        return true;
    return content->open && state->settings_guessed;
}

// A loop that serves commands seems to get the same one for ever, if their sender is not in sight.
static bool repeats_guessed_command(const State *state, const Violation *violation)
{
    const Context *context;
    const IrInstr *instr = current_instr(state, &context);
    const SiteRecord *first = site_record(state->analysis, violation->cause);
    return (violation->rule == RULE_DOUBLE_FREE || violation->rule == RULE_LEAK) &&
           !state->analysis->is_process && state->settings_guessed && first->instr == instr &&
           first->context == context;
}

static bool is_race(RuleId rule)
{
    return rule == RULE_UNSYNCHRONIZED_ACCESS || rule == RULE_UNFINISHED_EVENT;
}

static bool is_credible(const State *state, const Violation *violation)
{
    RuleId rule = violation->rule;
    if (state->assumed.site && !counts_after_failure(state, rule))
        return false;
    // The path has skipped iterations, so it has not done what came between this one and the last.
    if (state->iterations_guessed &&
        (is_race(rule) || has_trait(rule, RULE_LIFETIME | RULE_ABSENCE)))
        return false;
    if (rests_on_weak_presumption(state, violation) || repeats_guessed_command(state, violation))
        return false;
    if (state->skipped_work && (rule == RULE_LEAK || rule == RULE_NULL_DEVICE_POINTER))
        return false;
    // A team's second member runs after all of the first's work, whatever barriers lie between. Two
    // members that both release a shared resource are wrong in any order.
    const Team *team = &state->threads.items[current_thread(state)].team;
    if (team->rank > 0 && (is_race(rule) || has_trait(rule, RULE_LIFETIME)))
        return rule == RULE_DOUBLE_FREE && !(team->region->flags & IR_PRIVATES);
    return !has_trait(rule, RULE_LIFETIME) || happened_before(state, violation->cause);
}

static Candidate *new_candidate(State *state, const Violation *violation)
{
    Analysis *analysis = state->analysis;
    Candidate *candidate = ARENA_NEW(&analysis->arena, Candidate, 1);
    *candidate = (Candidate){.violation = *violation,
                             .site = site_here(state),
                             .witness = VEC_LAST(analysis->witnesses),
                             .witness_index = analysis->witnesses.count - 1,
                             .state = state};
    return candidate;
}

static void receive(void *engine, const Violation *violation)
{
    State *state = engine;
    if (state->analysis->witnesses.count && is_credible(state, violation)) {
        Candidate *candidate = new_candidate(state, violation);
        VEC_PUSH(state->analysis->candidates, candidate);
    }
}

Reporter reporter_for(State *state)
{
    return (Reporter){receive, state};
}

static bool could_be_same_run(const Analysis *analysis, const Candidate *candidate,
                              const Witness *other)
{
    const Witness *own = &candidate->witness;
    RuleId rule = candidate->violation.rule;
    // A path with more iterations knows less, but may have done what this one lacks.
    if (other->vague && !own->vague && !has_trait(rule, RULE_ABSENCE) && !is_race(rule))
        return false;
    // Any call will do for null, so that path cannot vouch for this one.
    if (other->releases_null && rule == RULE_MISMATCHED_FREE)
        return false;
    return own->is_child == other->is_child &&
           same_site(analysis, own->assumed.site, other->assumed.site) &&
           (!own->unready || same_site(analysis, own->unready, other->unready)) &&
           ranges_overlap(own->device_count, other->device_count) &&
           ranges_overlap(own->argument_count, other->argument_count);
}

// A path on which the pointer is null does not make the call right either.
static bool agrees(const Analysis *analysis, const Candidate *candidate, size_t witness)
{
    VEC_EACH(other, analysis->candidates)
        if ((*other)->witness_index == witness &&
            ((*other)->violation.rule == candidate->violation.rule ||
             ((*other)->violation.rule == RULE_NULL_DEVICE_POINTER &&
              candidate->violation.rule == RULE_COPY_DIRECTION)) &&
            same_site(analysis, (*other)->site, candidate->site))
            return true;
    return false;
}

static bool is_unopposed(const Analysis *analysis, const Candidate *candidate)
{
    for (size_t i = 0; i < analysis->witnesses.count; i++)
        if (could_be_same_run(analysis, candidate, &analysis->witnesses.items[i]) &&
            !agrees(analysis, candidate, i))
            return false;
    return true;
}

// A path for later iterations may be the only one left of those that disagreed in earlier ones.
static bool stands(Analysis *analysis, const Candidate *candidate)
{
    const SiteRecord *site = site_record(analysis, candidate->site);
    const uintptr_t key[] = {candidate->violation.rule, (uintptr_t)site->instr,
                             (uintptr_t)site->context};
    uint64_t *was_opposed = map_slot(&analysis->noted, key, sizeof key);
    if (is_unopposed(analysis, candidate))
        return !(*was_opposed && candidate->witness.vague);
    *was_opposed = true;
    return false;
}

static void suspect(State *state, SuspicionKind kind, Candidate *candidate)
{
    uint32_t length = state->suspicions ? state->suspicions->length + 1 : 1;
    if (length > MAX_SUSPICIONS)
        return;
    Suspicion *suspicion = ARENA_NEW(&state->analysis->arena, Suspicion, 1);
    *suspicion = (Suspicion){kind, candidate, state->suspicions, length};
    state->suspicions = suspicion;
}

static bool is_unready_at(const State *state, Site site)
{
    return state->unready && same_site(state->analysis, state->unready, site);
}

void judge_candidates(Analysis *analysis)
{
    VEC_EACH(each, analysis->candidates) {
        Candidate *candidate = *each;
        if (!stands(analysis, candidate))
            continue;
        if (candidate->violation.rule == RULE_LEAK)
            suspect(candidate->state, SUSPECT_LEAK, candidate);
        else if (candidate->violation.rule == RULE_UNFINISHED_EVENT &&
                 is_unready_at(candidate->state, candidate->site))
            suspect(candidate->state, SUSPECT_UNREADY, candidate);
        else
            tell_story(analysis, candidate);
    }
    analysis->candidates.count = 0;
    analysis->witnesses.count = 0;
}

static void keep_stale_error(void *engine, const Violation *violation)
{
    State *state = engine;
    suspect(state, SUSPECT_STALE_ABORT, new_candidate(state, violation));
}

static uint64_t *routine_slot(Analysis *analysis, Site check)
{
    const uintptr_t key[] = {RULE_STALE_LAST_ERROR, (uintptr_t)site_record(analysis, check)->instr};
    return map_slot(&analysis->noted, key, sizeof key);
}

void note_routine_check(State *state, const Call *check)
{
    *routine_slot(state->analysis, check->site) = true;
}

void suspect_stale_error(State *state, const Call *check, IrReg result)
{
    bool moved_on = worked_since(state, state->assumed.site);
    // Either the program is fetching the failure that it has just seen, or it never looked.
    if (moved_on != state->assumed.tested)
        return;
    const Suspicion *before = state->suspicions;
    model_report_stale_error(cuda_of(state), check, &(Reporter){keep_stale_error, state});
    if (state->suspicions == before)
        return;
    Candidate *candidate = state->suspicions->candidate;
    candidate->survived = moved_on;
    candidate->may_be_handler = moved_on && state->assumed.work_since == state->assumed.waits_since;
    if (moved_on)
        return;
    State *ghost = state_fork(state);
    Answer ignored;
    model_step(cuda_edit(ghost), check, 0, &ignored);
    set_result(ghost, result, number(0));
    ghost->suspicions = NULL;
    suspect(ghost, SUSPECT_STALE_GHOST, candidate);
}

static void settle_stale_error(Analysis *analysis, Candidate *candidate, bool *outcome)
{
    *outcome = true;
    // A handler may wait before it fetches the failure. No other path gets there.
    if (candidate->may_be_handler && !*routine_slot(analysis, candidate->site))
        return;
    if (candidate->aborted && candidate->survived)
        tell_story(analysis, candidate);
}

void note_work(State *state)
{
    state->worked_at = ++state->analysis->clock;
    if (state->suspicions && state->suspicions->kind == SUSPECT_STALE_GHOST)
        end_path(state, ENDING_NORMAL);
    // A program that carries on this long has got over the failure, or only logged it.
    else if (state->assumed.site && ++state->assumed.work_since > MAX_WORK_AFTER_FAILURE)
        end_path(state, ENDING_DROPPED);
}

void join_suspicions(State *into, const State *other)
{
    for (const Suspicion *theirs = other->suspicions; theirs; theirs = theirs->next) {
        const Suspicion *own = into->suspicions;
        while (own && own->candidate->violation.subject != theirs->candidate->violation.subject)
            own = own->next;
        if (!own)
            suspect(into, theirs->kind, theirs->candidate);
    }
}

// A leak is excused by a path that reclaims its resource, and a timing by one that carries on.
static uint64_t *excuse_slot(Analysis *analysis, const Candidate *open)
{
    RuleId rule = open->violation.rule;
    const uintptr_t key[] = {rule, rule == RULE_LEAK
                                       ? open->violation.subject
                                       : (uintptr_t)site_record(analysis, open->site)->instr};
    return map_slot(&analysis->noted, key, sizeof key);
}

// A path that ends early does not show whether a reset would have come. Another path may.
static void resolve_leak(const State *state, Candidate *leak, Ending ending)
{
    Analysis *analysis = state->analysis;
    if (!model_is_owned(cuda_of(state), leak->violation.subject)) {
        *excuse_slot(analysis, leak) |= !state->assumed.site;
    } else if (ending == ENDING_NORMAL) {
        tell_story(analysis, leak);
    } else if (worked_since(state, leak->site) && !leak->survived) {
        leak->survived = true;
        VEC_PUSH(analysis->open_cases, leak);
    }
}

void judge_open_cases(Analysis *analysis)
{
    VEC_EACH(open, analysis->open_cases)
        if (!*excuse_slot(analysis, *open))
            tell_story(analysis, *open);
}

// Paths run in step, so an exit that comes whatever the answer was has the other paths here too.
static bool only_unready_paths_end(const Analysis *analysis, Site query)
{
    VEC_EACH(witness, analysis->witnesses)
        if (!witness->assumed.site &&
            !(witness->unready && same_site(analysis, witness->unready, query)))
            return false;
    return true;
}

static void resolve_unready(const State *state, Candidate *timing, Ending ending)
{
    Analysis *analysis = state->analysis;
    if (ending != ENDING_ABORT || state->assumed.site || worked_since(state, timing->site) ||
        !is_unready_at(state, timing->site) || !only_unready_paths_end(analysis, timing->site))
        *excuse_slot(analysis, timing) = true;
    else
        VEC_PUSH(analysis->open_cases, timing);
}

static void resolve(State *state, const Suspicion *suspicion, Ending ending)
{
    Candidate *candidate = suspicion->candidate;
    bool went_on = worked_since(state, candidate->site);
    switch (suspicion->kind) {
    case SUSPECT_LEAK:
        resolve_leak(state, candidate, ending);
        break;
    case SUSPECT_UNREADY:
        resolve_unready(state, candidate, ending);
        break;
    case SUSPECT_STALE_ABORT:
        if (ending == ENDING_ABORT && !went_on)
            settle_stale_error(state->analysis, candidate, &candidate->aborted);
        break;
    case SUSPECT_STALE_GHOST:
        if (went_on && state->assumed.tested)
            settle_stale_error(state->analysis, candidate, &candidate->survived);
        break;
    }
}

void end_path(State *state, Ending ending)
{
    Analysis *analysis = state->analysis;
    for (const Suspicion *suspicion = state->suspicions; suspicion; suspicion = suspicion->next)
        resolve(state, suspicion, ending);
    if (ending == ENDING_ABORT && state->assumed.site && !state->assumed.survived) {
        uintptr_t call = (uintptr_t)site_record(analysis, state->assumed.site)->instr;
        *map_slot(&analysis->fatal_calls, &call, sizeof call) = true;
    }
    state->dead = true;
}
