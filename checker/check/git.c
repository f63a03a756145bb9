#include "check/git.h"

#include "support/strings.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef VEC(const char *) Words;

// A partial clone would otherwise fetch what it lacks, by a program that it may name.
static Words safe_environment(void)
{
    static const char *const SETTINGS[] = {"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none",
                                           "GIT_OPTIONAL_LOCKS=0", "GIT_DIFF_OPTS=--unified=0"};
    Words variables = {0};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
        VEC_PUSH(variables, SETTINGS[i]);
    for (char **variable = environ; *variable; variable++) {
        bool replaced = false;
        for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
            replaced |= strncmp(*variable, SETTINGS[i], strcspn(SETTINGS[i], "=") + 1) == 0;
        if (!replaced)
            VEC_PUSH(variables, *variable);
    }
    VEC_PUSH(variables, NULL);
    return variables;
}

static Words command_line(const char *repository, const char *const *args)
{
    const char *opening[] = {"git",
                             "--no-pager",
                             "-c",
                             "core.fsmonitor=",
                             repository ? "-C" : "--git-dir",
                             repository ? repository : "/dev/null"};
    Words words = {0};
    for (size_t i = 0; i < COUNT_OF(opening); i++)
        VEC_PUSH(words, opening[i]);
    for (; *args; args++)
        VEC_PUSH(words, *args);
    VEC_PUSH(words, NULL);
    return words;
}

// Returns the exit status; or -1, with the cause in errno.
static int spawn_and_wait(const char *repository, const char *const *args, int output, int errors)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    Words words = command_line(repository, args), variables = safe_environment();
    pid_t child;
    int cause =
        posix_spawnp(&child, "git", &actions, NULL, (char **)words.items, (char **)variables.items);
    posix_spawn_file_actions_destroy(&actions);
    VEC_FREE(words);
    VEC_FREE(variables);
    errno = cause;
    int status;
    if (cause || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static char *take_contents(int file, size_t *size)
{
    off_t length = lseek(file, 0, SEEK_END);
    char *text = xcalloc(length > 0 ? (size_t)length + 1 : 1, 1);
    ssize_t got = length > 0 ? pread(file, text, (size_t)length, 0) : 0;
    *size = got > 0 ? (size_t)got : 0;
    if (file >= 0)
        close(file);
    return text;
}

GitResult git_run(const char *repository, const char *const *args)
{
    int output = memfd_create("output", MFD_CLOEXEC), errors = memfd_create("errors", MFD_CLOEXEC);
    GitResult result = {.status = -1};
    if (output >= 0 && errors >= 0)
        result.status = spawn_and_wait(repository, args, output, errors);
    int cause = errno;
    size_t size;
    char *said = take_contents(errors, &size);
    result.output = take_contents(output, &result.size);
    result.complaint = result.status < 0 ? xformat("cannot run git: %s", strerror(cause))
                                         : xstrndup(said, strcspn(said, "\n"));
    free(said);
    return result;
}

void git_result_free(GitResult *result)
{
    free(result->output);
    free(result->complaint);
    *result = (GitResult){0};
}
