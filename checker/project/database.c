#include "project/database.h"

#include "project/flags.h"
#include "project/input.h"
#include "project/project.h"
#include "project/words.h"
#include "support/path.h"
#include "support/strings.h"

#include <jansson.h>
#include <string.h>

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

// bear also records assembly, Fortran, and the steps that nvcc runs on its temporary files.
static bool is_wanted(const Entry *entry)
{
    Language language;
    const Strings *command = &entry->command;
    if (string_after(path_name(entry->source), "tmpxft_") || strings_contain(command, "-cc1") ||
        strings_contain(command, "-D__NVCC__"))
        return false;
    return flags_source_language(entry->source, &language) || strings_contain(command, "cu") ||
           strings_contain(command, "cuda");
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
    Entry entry = {.directory = path_resolve(folder, directory ? directory : ".")};
    entry.source = path_resolve(entry.directory, file);
    entry.spelling = path_absolute(entry.directory, file);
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

static char *database_in(const char *folder)
{
    static const char *const names[] = {"compile_commands.json", "build/compile_commands.json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = path_join(folder, names[i]);
        if (path_is_file(path))
            return path;
        free(path);
    }
    return NULL;
}

char *project_find_database(const char *path)
{
    char *folder = path_resolve(NULL, path);
    char *found;
    while (!(found = database_in(folder)) && folder[1]) {
        char *parent = path_parent(folder);
        free(folder);
        folder = parent;
    }
    free(folder);
    return found;
}
