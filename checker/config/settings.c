// The keys of .cudavet.yaml.
#include "config/reader.h"
#include "support/files.h"
#include "support/path.h"

#include <errno.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20 };

static const char VERSION[] = "1";

static bool read_version(Reader *reader, Entry entry, void *unused)
{
    (void)unused;
    if (strcmp(entry.key, "version") != 0)
        return true;
    const char *version = reader_text(reader, entry.value, "a version number");
    return version && (strcmp(version, VERSION) == 0 ||
                       reader_fail(reader, entry.value,
                                   "this cudavet reads version %s of the configuration, not '%s'",
                                   VERSION, version));
}

static bool read_target(Reader *reader, const yaml_node_t *node)
{
    const char *names[TARGET_COUNT + 1] = {0};
    for (Target target = 0; target < TARGET_COUNT; target++)
        names[target] = target_name(target);
    int target = reader_choice(reader, node, "target", names);
    if (target >= 0)
        reader->config->target = (Target)target;
    return target >= 0;
}

static bool read_rule_level(Reader *reader, Entry entry, void *levels)
{
    char *error = rule_pattern_error(entry.key);
    if (error) {
        reader_fail(reader, entry.key_node, "%s", error);
        free(error);
        return false;
    }
    const char *names[LEVEL_COUNT + 1] = {0};
    for (Level level = 0; level < LEVEL_COUNT; level++)
        names[level] = level_name(level);
    // YAML tools rewrite a bare `off` as `false`.
    bool rewritten = entry.value->type == YAML_SCALAR_NODE &&
                     strcmp((const char *)entry.value->data.scalar.value, "false") == 0;
    int level = rewritten ? LEVEL_OFF : reader_choice(reader, entry.value, "level", names);
    if (level >= 0)
        rule_levels_set(levels, entry.key, (Level)level);
    return level >= 0;
}

static bool read_levels(Reader *reader, const yaml_node_t *node, RuleLevels *levels)
{
    return reader_each_entry(reader, node, "lines of the form 'RULE: LEVEL'", read_rule_level,
                             levels);
}

static const char *read_pattern(Reader *reader, const yaml_node_t *node)
{
    const char *text = reader_text(reader, node, "a path");
    char *pattern = text ? arena_string(&reader->config->arena, text) : NULL;
    for (char *c = pattern; c && *c; c++)
        if (*c == '\\')
            *c = '/';
    return pattern;
}

static bool read_path_levels(Reader *reader, Entry entry, void *unused)
{
    (void)unused;
    PathLevels path = {.pattern = read_pattern(reader, entry.key_node)};
    if (!read_levels(reader, entry.value, &path.levels))
        return false;
    VEC_PUSH(reader->config->paths, path);
    return true;
}

static bool read_excluded(Reader *reader, const yaml_node_t *node)
{
    const char *pattern = read_pattern(reader, node);
    if (pattern)
        VEC_PUSH(reader->config->excluded, pattern);
    return pattern != NULL;
}

static bool read_setting(Reader *reader, Entry entry, void *unused)
{
    enum { KEY_VERSION, KEY_TARGET, KEY_RULES, KEY_PATHS, KEY_EXCLUDE, KEY_WRAPPERS };
    static const char *const KEYS[] = {"version", "target",   "rules", "paths",
                                       "exclude", "wrappers", NULL};
    switch (reader_choice(reader, entry.key_node, "key", KEYS)) {
    case KEY_VERSION:
        return true;
    case KEY_TARGET:
        return read_target(reader, entry.value);
    case KEY_RULES:
        return read_levels(reader, entry.value, &reader->config->levels);
    case KEY_PATHS:
        return reader_each_entry(reader, entry.value, "paths, each with its 'RULE: LEVEL' lines",
                                 read_path_levels, unused);
    case KEY_EXCLUDE:
        return reader_each_item(reader, entry.value, read_excluded);
    case KEY_WRAPPERS:
        return reader_each_entry(reader, entry.value, "function names, each with what it does",
                                 read_wrapper, unused);
    default:
        return false;
    }
}

ConfigError config_parse(Config *config, const char *text, size_t size)
{
    static const char EXPECTED[] = "lines of the form 'KEY: VALUE'";
    Reader reader = {.config = config};
    if (size > LARGEST_FILE)
        return (ConfigError){.message = xstrdup("a configuration may not be larger than 1 MB")};
    if (!reader_load(&reader, text, size))
        return reader.error;
    // The version comes first, since it explains any key that is unknown here.
    const yaml_node_t *root = yaml_document_get_root_node(&reader.document);
    if (root && reader_each_entry(&reader, root, EXPECTED, read_version, NULL))
        reader_each_entry(&reader, root, EXPECTED, read_setting, NULL);
    yaml_document_delete(&reader.document);
    return reader.error;
}

ConfigError config_read(Config *config, const char *absolute_path)
{
    size_t size;
    errno = EINVAL;
    char *text = path_is_file(absolute_path) ? file_read(absolute_path, &size) : NULL;
    if (!text)
        return (ConfigError){.message = xformat("cannot read the configuration: %s",
                                                errno == EINVAL ? "not a file" : strerror(errno))};
    char *folder = path_parent(absolute_path);
    config->folder = arena_string(&config->arena, folder);
    free(folder);
    ConfigError error = config_parse(config, text, size);
    free(text);
    return error;
}
