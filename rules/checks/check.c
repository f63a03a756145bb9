// Tries the checks of checks.def on a call or a host access.
#include "rules/checks/checks.h"

#include <stdio.h>
#include <string.h>

typedef struct Trial {
    const Facts *facts;
    const Reporter *reporter;
    Violation violation;
} Trial;

static void name_other_target(Violation *violation)
{
    size_t length = strlen(violation->message);
    if (violation->level == LEVEL_NOTE && violation->also_on != TARGET_MODERN)
        (void)snprintf(violation->message + length, sizeof violation->message - length,
                       "; harmless here, but wrong with --target=%s",
                       target_name(violation->also_on));
}

// Returns whether the fault is explained.
static bool report(Trial *trial)
{
    name_other_target(&trial->violation);
    trial->reporter->report(trial->reporter->engine, &trial->violation);
    return trial->violation.level >= LEVEL_WARNING;
}

static inline bool try_uses(Trial *trial, bool (*check)(const Facts *, const Use *, Violation *))
{
    for (size_t i = 0; i < trial->facts->use_count; i++)
        if (check(trial->facts, &trial->facts->uses[i], &trial->violation))
            return report(trial);
    return false;
}

void model_check(const Model *model, const Call *call, const Reporter *reporter)
{
    Facts facts;
    facts_gather(&facts, model, call);
    if (facts_probe_status(&facts))
        return;
    Trial trial;
    trial.facts = &facts;
    trial.reporter = reporter;
#define CALL(name) (check_##name(&facts, &trial.violation) && report(&trial)) ||
#define USE(name) try_uses(&trial, check_##name) ||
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
    Trial trial;
    trial.facts = &facts;
    trial.reporter = reporter;
#define CALL(name)
#define USE(name)
#define HOST(name) try_uses(&trial, check_##name) ||
    (void)(
#include "rules/checks/checks.def"
        false);
#undef CALL
#undef USE
#undef HOST
}
