// A child that is given an environment of its own would run unobserved, so the run's variables are
// put back into it. This may run after vfork, and allocates only on the stack.
#include "runtime/base/log.h"
#include "runtime/intercept/libc.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_KEPT = 16 };

// "NAME=VALUE", as this process was given it. Of a list, only the run's own leading part.
typedef struct Kept {
    char *text;
    size_t name_length; // with the `=`
    bool is_list;
} Kept;

static Kept kept[MOST_KEPT];
static size_t kept_count, kept_bytes;
static const char *folder;

static void keep(const char *name, size_t length, const char *value, bool is_list)
{
    char *text = NULL;
    if (value && kept_count < MOST_KEPT &&
        asprintf(&text, "%.*s=%s", (int)length, name, value) > 0) {
        kept[kept_count++] = (Kept){text, length + 1, is_list};
        kept_bytes += strlen(text) + sizeof ":";
    }
}

__attribute__((constructor)) static void remember_variables(void)
{
    if (!getenv(RUN_FOLDER_VARIABLE))
        return;
    folder = strdup(getenv(RUN_FOLDER_VARIABLE));
    keep("LD_PRELOAD", strlen("LD_PRELOAD"), getenv(RUN_PRELOAD_VARIABLE), true);
    keep("LD_LIBRARY_PATH", strlen("LD_LIBRARY_PATH"), getenv(RUN_LIBRARIES_VARIABLE), true);
    keep("ASAN_OPTIONS", strlen("ASAN_OPTIONS"), RUN_ASAN_OPTIONS, true);
    for (char **variable = environ; *variable; variable++) {
        size_t length = strcspn(*variable, "=");
        if (strncmp(*variable, "CUDAVET_", strlen("CUDAVET_")) == 0 && (*variable)[length])
            keep(*variable, length, *variable + length + 1, false);
    }
}

static size_t count_variables(char *const *environment)
{
    size_t count = 0;
    while (environment && environment[count])
        count++;
    return count;
}

static size_t text_needed(char *const *environment)
{
    size_t size = kept_bytes + 1;
    for (size_t i = 0; environment && environment[i]; i++)
        for (const Kept *each = kept; each < kept + kept_count; each++)
            size += strncmp(environment[i], each->text, each->name_length) == 0
                        ? strlen(environment[i])
                        : 0;
    return size;
}

// A run within a run has variables of its own, and keeps them. Returns whether any was missing.
static bool restore(char *const *given, char **restored, char *text)
{
    size_t count = count_variables(given);
    bool changed = false;
    for (size_t i = 0; i < count; i++)
        restored[i] = given[i];
    for (const Kept *each = kept; each < kept + kept_count; each++) {
        size_t at = 0;
        while (at < count && strncmp(restored[at], each->text, each->name_length) != 0)
            at++;
        const char *old = at < count ? restored[at] + each->name_length : NULL;
        if (old && (!each->is_list || strstr(old, each->text + each->name_length) ||
                    strstr(old, "libcudavet")))
            continue;
        restored[at] = text;
        text = stpcpy(stpcpy(stpcpy(text, each->text), old && *old ? ":" : ""), old ? old : "") + 1;
        count += at == count;
        changed = true;
    }
    restored[count] = NULL;
    // The new program could not even say that it has no log.
    if (folder && faccessat(AT_FDCWD, folder, W_OK | X_OK, AT_EACCESS) != 0)
        log_lost(errno);
    return changed;
}

#define RESTORED(name, given)                                                                      \
    char *name[count_variables(given) + MOST_KEPT + 1], name##_text[text_needed(given)];           \
    bool name##_differs = restore(given, name, name##_text);                                       \
    (void)name##_differs

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
EXPORTED int execve(const char *path, char *const argv[], char *const given[])
{
    RESTORED(environment, given);
    return NEXT(execve)(path, argv, environment);
}

EXPORTED int execvpe(const char *file, char *const argv[], char *const given[])
{
    RESTORED(environment, given);
    return NEXT(execvpe)(file, argv, environment);
}

EXPORTED int fexecve(int file, char *const argv[], char *const given[])
{
    RESTORED(environment, given);
    return NEXT(fexecve)(file, argv, environment);
}

EXPORTED int execv(const char *path, char *const argv[])
{
    return execve(path, argv, environ);
}

EXPORTED int execvp(const char *file, char *const argv[])
{
    return execvpe(file, argv, environ);
}

typedef int Exec(const char *path, char *const argv[], char *const environment[]);

static int exec_list(Exec *exec, bool has_environment, const char *path, const char *first,
                     va_list rest)
{
    va_list counted;
    size_t count = 1;
    va_copy(counted, rest);
    for (const char *word = first; word; word = va_arg(counted, const char *))
        count++;
    va_end(counted);
    char *argv[count];
    for (size_t i = 0; i < count; i++)
        argv[i] = i ? va_arg(rest, char *) : (char *)first;
    return exec(path, argv, has_environment ? va_arg(rest, char **) : environ);
}

#define EXEC_LIST(name, exec, has_environment)                                                     \
    EXPORTED int name(const char *path, const char *first, ...)                                    \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, first);                                                                     \
        int result = exec_list(exec, has_environment, path, first, rest);                          \
        va_end(rest);                                                                              \
        return result;                                                                             \
    }
EXEC_LIST(execl, execve, false)
EXEC_LIST(execle, execve, true)
EXEC_LIST(execlp, execvpe, false)

#define SPAWN(name)                                                                                \
    EXPORTED int name(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,   \
                      const posix_spawnattr_t *attributes, char *const argv[],                     \
                      char *const given[])                                                         \
    {                                                                                              \
        RESTORED(environment, given);                                                              \
        return NEXT(name)(child, path, actions, attributes, argv, environment);                    \
    }
SPAWN(posix_spawn)
SPAWN(posix_spawnp)

// These read `environ` within the C library, so it is replaced for as long as they take.
#define THROUGH_SHELL(Result, name, parameters, arguments)                                         \
    EXPORTED Result name parameters                                                                \
    {                                                                                              \
        char **own = environ;                                                                      \
        RESTORED(environment, own);                                                                \
        if (environment_differs)                                                                   \
            environ = environment;                                                                 \
        Result result = NEXT(name) arguments;                                                      \
        if (environ == environment)                                                                \
            environ = own;                                                                         \
        return result;                                                                             \
    }
THROUGH_SHELL(int, system, (const char *command), (command))
THROUGH_SHELL(FILE *, popen, (const char *command, const char *mode), (command, mode))
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
