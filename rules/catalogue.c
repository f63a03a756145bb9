#include "rules/catalogue.h"

#include <string.h>

static const Rule RULES[RULE_COUNT] = {
#define RULE(constant, ...) {__VA_ARGS__},
#include "rules/catalogue.def"
#undef RULE
};

static const char *const TARGET_NAMES[TARGET_COUNT] = {"modern", "no-uva", "legacy"};
static const char *const LEVEL_NAMES[LEVEL_COUNT] = {"off", "note", "warning", "error"};

const Rule *rule_info(RuleId rule)
{
    return &RULES[rule];
}

bool rule_named(const char *id, RuleId *rule)
{
    for (*rule = 0; *rule < RULE_COUNT; ++*rule)
        if (strcmp(RULES[*rule].id, id) == 0)
            return true;
    return false;
}

const char *target_name(Target target)
{
    return TARGET_NAMES[target];
}

bool target_named(const char *name, Target *target)
{
    for (*target = 0; *target < TARGET_COUNT; ++*target)
        if (strcmp(TARGET_NAMES[*target], name) == 0)
            return true;
    return false;
}

const char *level_name(Level level)
{
    return LEVEL_NAMES[level];
}

bool level_named(const char *name, Level *level)
{
    for (*level = 0; *level < LEVEL_COUNT; ++*level)
        if (strcmp(LEVEL_NAMES[*level], name) == 0)
            return true;
    return false;
}
