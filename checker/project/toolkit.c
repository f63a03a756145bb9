#include "project/toolkit.h"

#include "support/alloc.h"
#include "support/files.h"
#include "support/path.h"
#include "support/strings.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_SCRIPT_BYTES = 16 * 1024 };

// The runtime's headers are sometimes packaged without crt, and cannot be parsed so.
static bool has_headers(const char *root)
{
    char *runtime = path_join(root, "include/cuda_runtime.h");
    char *config = path_join(root, "include/crt/host_config.h");
    bool found = path_is_file(runtime) && path_is_file(config);
    free(config);
    free(runtime);
    return found;
}

// The match that sorts last as a version, among those that are toolkits.
static char *newest_match(const char *pattern)
{
    glob_t matches = {0};
    const char *newest = NULL;
    if (glob(pattern, 0, NULL, &matches) == 0)
        for (char **match = matches.gl_pathv; *match; match++)
            if (has_headers(*match) && (!newest || strverscmp(*match, newest) > 0))
                newest = *match;
    char *root = newest ? path_resolve(NULL, newest) : NULL;
    globfree(&matches);
    return root;
}

char *toolkit_at(const char *folder)
{
    if (has_headers(folder))
        return path_resolve(NULL, folder);
    // conda keeps the headers there only.
    char *pattern = path_join(folder, "targets/*");
    char *root = newest_match(pattern);
    free(pattern);
    return root;
}

static char *toolkit_above(const char *path, const char *way_up)
{
    char *folder = path_absolute(path, way_up);
    char *root = toolkit_at(folder);
    free(folder);
    return root;
}

static char *toolkit_around(const char *nvcc)
{
    if (!path_is_file(nvcc))
        return NULL;
    char *real = path_resolve(NULL, nvcc);
    char *root = toolkit_above(real, "../..");
    free(real);
    return root ? root : toolkit_above(nvcc, "../..");
}

// A wrapper script names the real nvcc by its path.
static char *toolkit_behind_script(const char *path)
{
    static const char SEPARATORS[] = " \t\r\n\"'=;";
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size > MAX_SCRIPT_BYTES)
        return NULL;
    char *text = file_read(path, NULL), *root = NULL, *rest = NULL;
    char *word = text && string_after(text, "#!") ? strtok_r(text, SEPARATORS, &rest) : NULL;
    for (; word && !root; word = strtok_r(NULL, SEPARATORS, &rest))
        if (word[0] == '/' && strcmp(path_name(word), "nvcc") == 0)
            root = toolkit_around(word);
    free(text);
    return root;
}

char *toolkit_of_compiler(const char *nvcc)
{
    char *root = toolkit_behind_script(nvcc);
    return root ? root : toolkit_around(nvcc);
}

char *toolkit_of_include_folder(const char *folder)
{
    const char *name = path_name(folder);
    bool is_cccl = strcmp(name, "cccl") == 0;
    if (!is_cccl && strcmp(name, "include") != 0)
        return NULL;
    char *root = path_absolute(folder, is_cccl ? "../.." : "..");
    if (has_headers(root))
        return root;
    free(root);
    return NULL;
}

static char *toolkit_on_path(void)
{
    const char *path = getenv("PATH");
    char *root = NULL;
    while (path && *path && !root) {
        int length = (int)strcspn(path, ":");
        char *nvcc = xformat("%.*s/nvcc", length, path);
        root = toolkit_of_compiler(nvcc);
        free(nvcc);
        path += length + (path[length] == ':');
    }
    return root;
}

char *toolkit_find(void)
{
    static const char *const variables[] = {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"};
    static const char *const places[] = {"/usr/local/cuda", "/usr/local/cuda-*", "/opt/cuda",
                                         "/usr"};
    char *root = NULL;
    for (size_t i = 0; i < COUNT_OF(variables) && !root; i++) {
        const char *value = getenv(variables[i]);
        root = value && *value ? toolkit_at(value) : NULL;
    }
    root = root ? root : toolkit_on_path();
    for (size_t i = 0; i < COUNT_OF(places) && !root; i++)
        root = newest_match(places[i]);
    return root;
}
