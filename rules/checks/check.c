// Tries the checks of checks.def on a call or a host access.
#include "rules/checks/checks.h"

#include <stdio.h>
#include <string.h>

typedef struct CheckRun {
    const Facts *facts;
    const Reporter *reporter;
    Violation violation;
} CheckRun;

static void name_other_target(Violation *violation)
{
    size_t length = strlen(violation->message);
    if (violation->level == LEVEL_NOTE && violation->also_on != TARGET_MODERN)
        (void)snprintf(violation->message + length, sizeof violation->message - length,
                       "; harmless here, but wrong with --target=%s",
                       target_name(violation->also_on));
}

// Returns whether the fault is explained.
static bool report(CheckRun *run)
{
    name_other_target(&run->violation);
    run->reporter->report(run->reporter->engine, &run->violation);
    return run->violation.level >= LEVEL_WARNING;
}

static inline bool try_uses(CheckRun *run, bool (*check)(const Facts *, const Use *, Violation *))
{
    for (size_t i = 0; i < run->facts->use_count; i++)
        if (check(run->facts, &run->facts->uses[i], &run->violation))
            return report(run);
    return false;
}

void model_check(const Model *model, const Call *call, const Reporter *reporter)
{
    Facts facts;
    facts_gather(&facts, model, call);
    if (facts_probe_status(&facts))
        return;
    CheckRun run;
    run.facts = &facts;
    run.reporter = reporter;
#define CALL(name) (check_##name(&facts, &run.violation) && report(&run)) ||
#define USE(name) try_uses(&run, check_##name) ||
#define HOST(name) USE(name)
    (void)(
#include "rules/checks/checks.def"
        false);
#undef CALL
#undef USE
#undef HOST
}

void model_check_access(const Model *model, const HostAccess *access, const Reporter *reporter)
{
    if (!access->size)
        return;
    Facts facts;
    Call call;
    facts_gather_access(&facts, model, access, &call);
    CheckRun run;
    run.facts = &facts;
    run.reporter = reporter;
#define CALL(name)
#define USE(name)
#define HOST(name) try_uses(&run, check_##name) ||
    (void)(
#include "rules/checks/checks.def"
        false);
#undef CALL
#undef USE
#undef HOST
}
