// The rules by name, and the targets and levels that they are judged in.
#pragma once

#include <stdbool.h>

typedef enum Target { TARGET_MODERN, TARGET_NO_UVA, TARGET_LEGACY, TARGET_COUNT } Target;
typedef enum Level { LEVEL_OFF, LEVEL_NOTE, LEVEL_WARNING, LEVEL_ERROR, LEVEL_COUNT } Level;

typedef enum RuleId {
#define RULE(constant, ...) RULE_##constant,
#include "rules/catalogue.def"
#undef RULE
    RULE_COUNT
} RuleId;

typedef enum RuleTrait {
    RULE_SOURCE = 1 << 0,      // judged from the source text rather than along a path
    RULE_STATIC_ONLY = 1 << 1, // a run cannot observe it
    RULE_RUN_ONLY = 1 << 2,
    RULE_LIFETIME = 1 << 3,    // across threads, it needs the release to happen before the use
    RULE_ABSENCE = 1 << 4,     // rests on something not done, which a skipped iteration may do
    RULE_ERROR_PATHS = 1 << 5, // still worth reporting after a call is assumed to have failed
} RuleTrait;

typedef struct Rule {
    const char *id, *group;
    unsigned traits;
    const char *summary;
} Rule;

const Rule *rule_info(RuleId rule);
bool rule_named(const char *id, RuleId *rule);

const char *target_name(Target target);
bool target_named(const char *name, Target *target);

const char *level_name(Level level);
bool level_named(const char *name, Level *level);
