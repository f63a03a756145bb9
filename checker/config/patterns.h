// The patterns by which users name rules and paths.
#pragma once

#include "rules/catalogue.h"

// How closely a pattern names a rule. Where several patterns match, the closest decides.
typedef enum RuleMatch { MATCH_NONE, MATCH_ALL, MATCH_GROUP, MATCH_GLOB, MATCH_ID } RuleMatch;

// The pattern is an id, a group, a glob over ids, or `all`.
RuleMatch rule_match(const char *pattern, RuleId rule);

// Null if the pattern names some rule; else what is wrong, with a suggestion; to be freed.
char *rule_pattern_error(const char *pattern);

// As in .gitignore: `*` stays within a name and `**` crosses folders, a pattern with no inner
// slash matches at any depth, and matching a folder matches all that is in it.
bool path_match(const char *pattern, const char *relative_path);
