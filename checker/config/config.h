// The project's settings: .cudavet.yaml, with --enable and --disable on top.
#pragma once

#include "config/patterns.h"
#include "link/program.h"

#define CONFIG_FILE_NAME ".cudavet.yaml"

// What a list of settings says about each rule.
typedef struct RuleLevels {
    struct {
        RuleMatch match; // MATCH_NONE: nothing
        Level level;
    } of[RULE_COUNT];
} RuleLevels;

typedef struct PathLevels {
    const char *pattern;
    RuleLevels levels;
} PathLevels;

// A zeroed Config is the default one.
typedef struct Config {
    const char *folder; // absolute: path patterns are relative to it
    Target target;
    RuleLevels levels;
    VEC(PathLevels) paths; // later ones win
    VEC(const char *) excluded;
    VEC(Wrapper) wrappers;
    RuleLevels switches; // from the command line: off, or else enabled
    Arena arena;
} Config;

typedef struct ConfigError {
    uint32_t line, column; // 0 if it is about the whole file
    char *message;         // to be freed; null if all is well
} ConfigError;

// Each fills an empty Config, which is to be freed even after an error.
ConfigError config_read(Config *config, const char *absolute_path);
ConfigError config_parse(Config *config, const char *text, size_t size);
void config_free(Config *config);

// Turns a comma-separated list of rules on or off. Returns null, or an error to be freed.
char *config_switch(Config *config, const char *list, bool enable);

void rule_levels_set(RuleLevels *levels, const char *pattern, Level level);

bool config_excludes(const Config *config, const char *absolute_path);

// Whether the user has turned a rule off in a file, which may be null.
bool config_silences(const Config *config, RuleId rule, const char *file);

// The level at which to report a finding.
Level config_level(const Config *config, const Finding *finding);
