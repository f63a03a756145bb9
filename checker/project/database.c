#include "project/database.h"

#include "project/flags.h"
#include "project/input.h"
#include "project/project.h"
#include "project/words.h"
#include "support/path.h"
#include "support/strings.h"

#include <glob.h>
#include <jansson.h>
#include <string.h>
#include <sys/stat.h>

static bool read_command(const json_t *object, Strings *words)
{
    const json_t *arguments = json_object_get(object, "arguments");
    const char *command = json_string_value(json_object_get(object, "command"));
    if (!json_is_array(arguments)) {
        if (command)
            words_split(command, words);
        return command != NULL;
    }
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return false;
        strings_add(words, word);
    }
    return true;
}

static bool names_language(const Strings *command)
{
    static const char *const LANGUAGES[] = {"c", "c++", "cu", "cuda", NULL};
    for (size_t i = 0; i < command->count; i++) {
        const char *word = command->items[i], *value = string_after(word + strspn(word, "-"), "x");
        if (!value || word[0] != '-')
            continue;
        value = *value                   ? value + (*value == '=')
                : i + 1 < command->count ? command->items[i + 1]
                                         : "";
        if (string_among(value, LANGUAGES))
            return true;
    }
    return false;
}

// bear also records assembly, Fortran, and the steps that nvcc runs on its temporary files.
static bool is_wanted(const Entry *entry)
{
    Language language;
    const Strings *command = &entry->command;
    if (string_after(path_name(entry->source), "tmpxft_") || strings_contain(command, "-cc1") ||
        strings_contain(command, "-D__NVCC__"))
        return false;
    return flags_source_language(entry->source, &language) || names_language(command);
}

static void entry_free(Entry *entry)
{
    free(entry->source);
    free(entry->directory);
    free(entry->spelling);
    strings_free(&entry->command);
}

// Returns what the entry lacks, or null.
static const char *read_entry(const json_t *object, const char *folder, Entries *entries)
{
    const char *file = json_string_value(json_object_get(object, "file"));
    const char *directory = json_string_value(json_object_get(object, "directory"));
    if (!file || !*file)
        return "\"file\"";
    Entry entry = {.directory = relocation_resolve(NULL, folder, directory ? directory : ".")};
    entry.source = relocation_resolve(NULL, entry.directory, file);
    bool for_windows = strchr(file, '\\') || file[1] == ':';
    entry.spelling = for_windows ? xstrdup(entry.source) : path_absolute(entry.directory, file);
    bool complete = read_command(object, &entry.command);
    if (complete && is_wanted(&entry))
        VEC_PUSH(*entries, entry);
    else
        entry_free(&entry);
    return complete ? NULL : "\"command\" string or \"arguments\" list of strings";
}

static char *read_entries(const json_t *root, const char *path, Entries *entries)
{
    if (!json_is_array(root))
        return xformat("%s is not a compilation database: it holds no list of commands", path);
    char *folder = path_parent(path);
    char *problem = NULL;
    for (size_t i = 0; i < json_array_size(root); i++) {
        const char *lack = read_entry(json_array_get(root, i), folder, entries);
        if (lack && !problem)
            problem = xformat("%s: entry %zu has no %s", path, i + 1, lack);
    }
    free(folder);
    return problem;
}

char *database_read(const char *path, Entries *entries)
{
    const char *cause;
    size_t size;
    char *text = input_read(path, MAX_DATABASE_BYTES, &size, &cause);
    if (!text)
        return xformat("cannot read %s: %s", path, cause);
    const char *start = input_skip_byte_order_mark(text);
    json_error_t error;
    json_t *root = json_loadb(start, size - (size_t)(start - text), JSON_DECODE_ANY, &error);
    free(text);
    if (!root)
        return xformat("%s:%d:%d: not valid JSON: %s", path, error.line, error.column, error.text);
    char *problem = read_entries(root, path, entries);
    json_decref(root);
    return problem;
}

void database_free(Entries *entries)
{
    VEC_EACH(entry, *entries)
        entry_free(entry);
    VEC_FREE(*entries);
}

static void move_path(char **path, const Relocation *relocation)
{
    char *moved = relocation_resolve(relocation, NULL, *path);
    free(*path);
    *path = moved;
}

void database_relocate(const char *path, Entries *entries, const char *tree, Relocation *relocation)
{
    Strings sources = {0};
    VEC_EACH(entry, *entries)
        VEC_PUSH(sources, entry->source);
    char *folder = path_parent(path);
    *relocation = relocation_find(&sources, tree, folder);
    free(folder);
    VEC_FREE(sources);
    if (!relocation->from)
        return;
    VEC_EACH(entry, *entries) {
        move_path(&entry->source, relocation);
        move_path(&entry->spelling, relocation);
        move_path(&entry->directory, relocation);
        entry->relocation = relocation;
    }
}

// The newest of the databases that a pattern finds from a folder, or null.
static char *newest_database(const char *folder, const char *pattern)
{
    VEC(char) escaped = {0};
    for (const char *letter = folder; *letter; letter++) {
        if (*letter != '/')
            VEC_PUSH(escaped, '\\');
        VEC_PUSH(escaped, *letter);
    }
    char *whole = xformat("%.*s/%scompile_commands.json", folder[1] ? (int)escaped.count : 0,
                          escaped.items, pattern);
    glob_t matches = {0};
    glob(whole, GLOB_BRACE, NULL, &matches);
    const char *newest = NULL;
    struct stat best = {0}, status;
    for (size_t i = 0; i < matches.gl_pathc; i++) {
        if (stat(matches.gl_pathv[i], &status) == 0 && S_ISREG(status.st_mode) &&
            (!newest || status.st_mtime > best.st_mtime)) {
            newest = matches.gl_pathv[i];
            best = status;
        }
    }
    char *found = newest ? xstrdup(newest) : NULL;
    globfree(&matches);
    free(whole);
    VEC_FREE(escaped);
    return found;
}

// The further names are those of CMake's presets, CLion, Visual Studio, Meson and common habit.
// Above the project they could be anybody's.
static char *database_in(const char *folder, bool is_in_project)
{
    char *found = newest_database(folder, "");
    found = found ? found : newest_database(folder, "build/");
    if (found || !is_in_project)
        return found;
    return newest_database(
        folder,
        "{[Bb]uild*,[Bb]uild*/*,build/*/*,_build,_build/*,cmake-build-*,out,out/*,out/build/*}/");
}

char *project_find_database(const char *path)
{
    char *folder = path_resolve(NULL, path);
    char *root = path_repository_root(folder), *found;
    if (!root)
        root = path_resolve(NULL, ".");
    if (!path_within(folder, root)) {
        free(root);
        root = xstrdup(folder);
    }
    while (!(found = database_in(folder, path_within(folder, root))) && folder[1]) {
        char *parent = path_parent(folder);
        free(folder);
        folder = parent;
    }
    free(root);
    free(folder);
    return found;
}
