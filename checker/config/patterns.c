#include "config/patterns.h"

#include "support/strings.h"
#include "support/suggest.h"

#include <fnmatch.h>
#include <string.h>

RuleMatch rule_match(const char *pattern, RuleId rule)
{
    const Rule *info = rule_info(rule);
    if (strcmp(pattern, info->id) == 0)
        return MATCH_ID;
    if (strcmp(pattern, "*") == 0 || strcmp(pattern, "all") == 0)
        return MATCH_ALL;
    if (strcmp(pattern, info->group) == 0)
        return MATCH_GROUP;
    return fnmatch(pattern, info->id, 0) == 0 ? MATCH_GLOB : MATCH_NONE;
}

char *rule_pattern_error(const char *pattern)
{
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (rule_match(pattern, rule))
            return NULL;
    Suggestion suggestion = {.word = pattern};
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        suggest_consider(&suggestion, rule_info(rule)->id);
        suggest_consider(&suggestion, rule_info(rule)->group);
    }
    char *phrase = suggest_phrase(&suggestion);
    char *error =
        xformat("unknown rule '%s'%s", pattern, *phrase ? phrase : "; 'cudavet rules' lists them");
    free(phrase);
    return error;
}

static void add_names(Strings *names, const char *path)
{
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (length > 1 || (length == 1 && *path != '.'))
            VEC_PUSH(*names, xstrndup(path, length));
    }
}

// Whether the globs match the first names. Only the latest `**` ever needs to take more.
static bool names_match(const Strings *globs, const Strings *names)
{
    size_t glob = 0, name = 0, retry_glob = 0, retry_name = 0;
    while (glob < globs->count) {
        if (strcmp(globs->items[glob], "**") == 0) {
            retry_glob = ++glob;
            retry_name = name;
        } else if (name < names->count && fnmatch(globs->items[glob], names->items[name], 0) == 0) {
            glob++;
            name++;
        } else if (retry_glob && retry_name < names->count) {
            glob = retry_glob;
            name = ++retry_name;
        } else {
            return false;
        }
    }
    return true;
}

bool path_match(const char *pattern, const char *relative_path)
{
    Strings globs = {0}, names = {0};
    const char *slash = strchr(pattern, '/');
    if (!slash || !slash[1])
        add_names(&globs, "**");
    add_names(&globs, pattern);
    add_names(&names, relative_path);
    bool matches = names_match(&globs, &names);
    strings_free(&globs);
    strings_free(&names);
    return matches;
}
