#include "project/guess.h"

#include "project/tree.h"
#include "support/path.h"
#include "support/strings.h"

#include <string.h>

enum { LEVELS_ABOVE = 2 };

typedef struct IndexedHeader {
    char *path;
    size_t previous; // the entry before it with the same name, plus 1
} IndexedHeader;

static void index_tree(HeaderIndex *index, const char *tree)
{
    if ((*map_slot_string(&index->trees, tree))++)
        return;
    Strings files = {0};
    tree_list(tree, &files, NULL);
    VEC_EACH(file, files) {
        uint64_t *newest = map_slot_string(&index->newest, path_name(*file));
        VEC_PUSH(index->headers, (IndexedHeader){*file, *newest});
        *newest = index->headers.count;
    }
    VEC_FREE(files);
}

// The folder from which `name` leads to `path`, or null.
static char *folder_for(const char *path, const char *name)
{
    size_t length = strlen(path), name_length = strlen(name);
    if (length <= name_length + 1 || path[length - name_length - 1] != '/' ||
        strcmp(path + length - name_length, name) != 0)
        return NULL;
    return xstrndup(path, length - name_length - 1);
}

static bool is_nearer(const char *path, const char *rival, const char *from)
{
    size_t closeness = tree_closeness(path, from), rival_closeness = tree_closeness(rival, from);
    if (closeness != rival_closeness)
        return closeness > rival_closeness;
    size_t depth = tree_closeness(path, path), rival_depth = tree_closeness(rival, rival);
    return depth != rival_depth ? depth < rival_depth : strcmp(path, rival) < 0;
}

static char *search_tree(HeaderIndex *index, const char *tree, const Inclusion *inclusion)
{
    index_tree(index, tree);
    const char *best = NULL;
    char *best_folder = NULL;
    size_t next = map_get_string(&index->newest, path_name(inclusion->name));
    for (; next; next = index->headers.items[next - 1].previous) {
        const char *path = index->headers.items[next - 1].path;
        if (!path_within(path, tree) || (best && !is_nearer(path, best, inclusion->from->path)))
            continue;
        char *folder = folder_for(path, inclusion->name);
        if (folder) {
            free(best_folder);
            best_folder = folder;
            best = path;
        }
    }
    return best_folder;
}

static char *search_above(const char *tree, const char *name)
{
    static const char *const usual[] = {"../include", "../inc", "../common", "../Common", ".."};
    char *level = xstrdup(tree), *found = NULL;
    for (size_t i = 0; i < LEVELS_ABOVE * COUNT_OF(usual) && !found; i++) {
        char *folder = path_absolute(level, usual[i % COUNT_OF(usual)]);
        char *path = path_join(folder, name);
        found = path_is_file(path) ? xstrdup(folder) : NULL;
        free(path);
        if ((i + 1) % COUNT_OF(usual) == 0) {
            free(level);
            level = folder;
        } else {
            free(folder);
        }
    }
    free(level);
    return found;
}

// -iquote cannot hide a system header, so it serves wherever it can.
static bool add_folder_for(Job *job, HeaderIndex *index, const char *tree,
                           const Inclusion *inclusion)
{
    char *repository = path_repository_root(job->source);
    char *folder = search_tree(index, repository ? repository : tree, inclusion);
    if (!folder && !repository)
        folder = search_above(tree, inclusion->name);
    char *flag = folder ? xformat("%s%s", inclusion->quoted ? "-iquote" : "-I", folder) : NULL;
    bool added = flag && !strings_contain(&job->flags, flag);
    if (added)
        strings_add(&job->flags, flag);
    free(flag);
    free(folder);
    free(repository);
    return added;
}

void guess_include_folders(Job *job, FileTable *table, HeaderIndex *index, const char *tree)
{
    for (bool added = true; added;) {
        added = false;
        IncludeGraph includes = include_graph_of(table, job);
        VEC_EACH(inclusion, includes.inclusions)
            if (!added && inclusion->origin == ORIGIN_MISSING)
                added = add_folder_for(job, index, tree, inclusion);
        include_graph_free(&includes);
    }
}

static bool includes_any(const IncludeGraph *includes, const char *const *names)
{
    VEC_EACH(inclusion, includes->inclusions)
        if (inclusion->certain && string_among(inclusion->name, names))
            return true;
    return false;
}

static bool includes_from(const IncludeGraph *includes, HeaderOrigin origin)
{
    VEC_EACH(inclusion, includes->inclusions)
        if (inclusion->origin == origin)
            return true;
    return false;
}

static bool surely_includes_cuda(const IncludeGraph *includes)
{
    VEC_EACH(inclusion, includes->inclusions)
        if (inclusion->certain && inclusion->origin == ORIGIN_CUDA)
            return true;
    return false;
}

// A copy in a system folder is not read here, but such loaders go by these names.
static bool declares_driver_api(const IncludeGraph *includes)
{
    VEC_EACH(inclusion, includes->inclusions)
        if (inclusion->origin == ORIGIN_SYSTEM &&
            (strstr(inclusion->name, "dynlink") || strstr(inclusion->name, "cuew")))
            return true;
    return includes->traits & TRAIT_OWN_DRIVER_API;
}

void guess_toolkit_clash(Job *job, FileTable *table)
{
    static const char *const NEED_TOOLKIT[] = {"cuda.h", "thrust/", "cub/", "cuda/", NULL};
    if (job->language != LANGUAGE_CUDA || !job->toolkit)
        return;
    IncludeGraph includes = include_graph_of(table, job);
    bool clashes = declares_driver_api(&includes);
    VEC_EACH(inclusion, includes.inclusions)
        clashes &= !inclusion->certain || !string_starts_with_any(inclusion->name, NEED_TOOLKIT);
    if (clashes) {
        free(job->toolkit);
        job->toolkit = NULL;
    }
    include_graph_free(&includes);
}

// A header that is missing, or a source that includes this header, would have brought them. A
// project that has its own copy of the declarations would clash with them.
static void supply_cuda_headers(Job *job, const IncludeGraph *includes)
{
    unsigned traits = includes->files.items[0]->prescan.traits;
    bool lacks_context = includes_from(includes, ORIGIN_MISSING) || tree_is_header(job->source);
    if (!lacks_context || surely_includes_cuda(includes))
        return;
    if (traits & TRAIT_RUNTIME_API && !(includes->traits & TRAIT_OWN_RUNTIME_API))
        strings_add(&job->flags, "-includecuda_runtime.h");
    if (traits & TRAIT_DRIVER_API && !declares_driver_api(includes))
        strings_add(&job->flags, "-includecuda.h");
}

void guess_dialect(Job *job, FileTable *table)
{
    static const char *const cxx20_headers[] = {
        "barrier", "bit",    "compare",   "concepts", "coroutine",       "format",     "latch",
        "numbers", "ranges", "semaphore", "span",     "source_location", "stop_token", NULL};
    IncludeGraph includes = include_graph_of(table, job);
    if (includes.files.count) {
        bool has_device_code = includes.files.items[0]->prescan.traits & TRAIT_DEVICE_CODE;
        if (has_device_code && job->language == LANGUAGE_CXX)
            job->language = LANGUAGE_CUDA;
        bool has_standard = false;
        VEC_EACH(flag, job->flags)
            has_standard |= string_after(*flag, "-std=") != NULL;
        if (!has_standard &&
            (includes.traits & TRAIT_CXX20 || includes_any(&includes, cxx20_headers)))
            strings_add(&job->flags, "-std=gnu++20");
        supply_cuda_headers(job, &includes);
    }
    include_graph_free(&includes);
}

void header_index_free(HeaderIndex *index)
{
    VEC_EACH(header, index->headers)
        free(header->path);
    VEC_FREE(index->headers);
    map_free(&index->newest);
    map_free(&index->trees);
}
