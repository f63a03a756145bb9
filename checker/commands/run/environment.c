#include "commands/run/environment.h"

#include "runtime/base/protocol.h"
#include "support/path.h"

#include <string.h>
#include <unistd.h>

enum { MAX_ADDED = 17 };

typedef struct Variables {
    char **items;
    size_t count;
    Arena *arena;
} Variables;

static void set(Variables *variables, const char *name, const char *value)
{
    size_t length = strlen(name), at = 0;
    while (at < variables->count && !(strncmp(variables->items[at], name, length) == 0 &&
                                      variables->items[at][length] == '='))
        at++;
    variables->items[at] = arena_format(variables->arena, "%s=%s", name, value);
    variables->count += at == variables->count;
}

static void prepend(Variables *variables, const char *name, const char *value)
{
    const char *old = getenv(name);
    set(variables, name, old && *old ? arena_format(variables->arena, "%s:%s", value, old) : value);
}

char *run_library_folder(void)
{
    char *folder = path_installed("lib/cudavet");
    if (folder && path_is_folder(folder))
        return folder;
    free(folder);
    return NULL;
}

// LD_PRELOAD cannot hold a path with a space, but the search path can. The driver's stand-in is
// preloaded too, for scripts that replace the search path.
static void load_library(Variables *variables, Backend backend, const char *libraries)
{
    Arena *arena = variables->arena;
    bool emulates = backend == BACKEND_EMULATED;
    const char *name = emulates ? "libcudavet.so" : "libcudavet-gpu.so";
    const char *preload = strchr(libraries, ' ') ? name
                          : emulates ? arena_format(arena, "%s/%s:%s/emulated/libcuda.so.1",
                                                    libraries, name, libraries)
                                     : arena_format(arena, "%s/%s", libraries, name);
    const char *search =
        emulates ? arena_format(arena, "%s/emulated:%s", libraries, libraries) : libraries;
    prepend(variables, "LD_PRELOAD", preload);
    prepend(variables, "LD_LIBRARY_PATH", search);
    set(variables, RUN_PRELOAD_VARIABLE, preload);
    set(variables, RUN_LIBRARIES_VARIABLE, search);
    prepend(variables, "ASAN_OPTIONS", RUN_ASAN_OPTIONS);
    prepend(variables, "TSAN_OPTIONS", "report_signal_unsafe=0"); // the fault handler allocates
}

const char *environment_for_run(const RunOptions *options, const char *folder, char ***environment,
                                Arena *arena)
{
    char *found = run_library_folder();
    if (!found)
        return "the runtime library is not installed in lib/cudavet beside this program; it is "
               "built for x86-64 only";
    const char *libraries = arena_string(arena, found);
    free(found);
    if (strpbrk(libraries, ":;"))
        return arena_format(
            arena, "no library can be loaded from '%s': move cudavet to a path without ':' or ';'",
            libraries);
    Variables variables = {.arena = arena};
    while (environ[variables.count])
        variables.count++;
    *environment = variables.items = ARENA_NEW(arena, char *, variables.count + MAX_ADDED + 1);
    memcpy(variables.items, environ, variables.count * sizeof *environ);
    load_library(&variables, options->backend, libraries);
    set(&variables, RUN_FOLDER_VARIABLE, folder);
    set(&variables, RUN_TARGET_VARIABLE, target_name(options->target));
    set(&variables, RUN_KERNELS_VARIABLE, options->skips_kernels ? "skip" : "execute");
    set(&variables, RUN_DEVICES_VARIABLE, arena_format(arena, "%d", options->devices));
    return NULL;
}
