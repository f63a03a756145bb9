#include "project/tree.h"

#include "project/flags.h"
#include "support/map.h"
#include "support/path.h"
#include "support/strings.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Listing {
    Strings *files, *unreadable;
    Strings links; // to folders, followed last so that a folder keeps its own name
    Map visited;
} Listing;

bool tree_is_header(const char *path)
{
    static const char *const extensions[] = {".h",   ".cuh", ".hpp",   ".hh",  ".hxx",
                                             ".h++", ".inl", ".inc",   ".ipp", ".tpp",
                                             ".tcc", ".txx", ".cuinl", NULL};
    return path_has_extension(path, extensions);
}

static bool contains(const char *folder, const char *name)
{
    char *path = path_join(folder, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

// A build folder is known by what is in it, since sources live in folders called "build" too.
static bool is_foreign(const char *folder)
{
    static const char *const names[] = {"CMakeFiles", "node_modules", "__pycache__", NULL};
    static const char *const markers[] = {"CMakeCache.txt", "meson-private", "pyvenv.cfg",
                                          "conda-meta", "CACHEDIR.TAG"};
    const char *name = path_name(folder);
    if (string_among(name, names) || string_after(name, "bazel-"))
        return true;
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (contains(folder, markers[i]))
            return !contains(folder, "CMakeLists.txt");
    return false;
}

static void list(Listing *listing, const char *folder);

static void list_entry(Listing *listing, const char *folder, const struct dirent *entry)
{
    Language language;
    char *path = path_join(folder, entry->d_name);
    bool is_folder = entry->d_type == DT_DIR || (entry->d_type != DT_REG && path_is_folder(path));
    if (!is_folder) {
        if (tree_is_header(path) || flags_source_language(path, &language))
            strings_add(listing->files, path);
    } else if (!is_foreign(path)) {
        if (entry->d_type == DT_LNK)
            strings_add(&listing->links, path);
        else
            list(listing, path);
    }
    free(path);
}

static void list(Listing *listing, const char *folder)
{
    struct stat status = {0};
    stat(folder, &status);
    uint64_t identity[] = {status.st_dev, status.st_ino};
    if ((*map_slot(&listing->visited, identity, sizeof identity))++)
        return;
    DIR *stream = opendir(folder);
    if (!stream) {
        if (listing->unreadable)
            VEC_PUSH(*listing->unreadable, xformat("cannot read %s: %s", folder, strerror(errno)));
        return;
    }
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (entry->d_name[0] != '.')
            list_entry(listing, folder, entry);
    closedir(stream);
}

void tree_list(const char *folder, Strings *files, Strings *unreadable)
{
    Listing listing = {.files = files, .unreadable = unreadable};
    list(&listing, folder);
    strings_sort_unique(&listing.links);
    for (size_t i = 0; i < listing.links.count; i++) {
        // A link to a folder above would bring in everything around the tree.
        char *target = path_resolve(NULL, listing.links.items[i]);
        if (!path_within(folder, target))
            list(&listing, listing.links.items[i]);
        free(target);
    }
    strings_sort_unique(files);
    strings_free(&listing.links);
    map_free(&listing.visited);
}

size_t tree_closeness(const char *a, const char *b)
{
    size_t shared = 0;
    for (; *a && *a == *b; a++, b++)
        shared += *a == '/';
    return shared;
}

bool path_is_in_gpu_library(const char *path)
{
    static const char *const FOLDERS[] = {"/thrust/",          "/cub/",         "/libcudacxx/",
                                          "/cuda/std/",        "/cuda/__",      "/include/nv/",
                                          "/include/cutlass/", "/include/cute/"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        if (strstr(path, FOLDERS[i]))
            return tree_is_header(path) || !*path_extension(path);
    return false;
}
