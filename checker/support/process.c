#include "support/process.h"

#include "support/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Returns the exit status; or -1, with the cause in errno.
static int spawn_and_wait(char *const *argv, char *const *environment, int output, int errors)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child;
    int cause = posix_spawnp(&child, argv[0], &actions, NULL, argv, environment);
    posix_spawn_file_actions_destroy(&actions);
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

Process process_run(char *const *argv, char *const *environment)
{
    int output = memfd_create("output", MFD_CLOEXEC), errors = memfd_create("errors", MFD_CLOEXEC);
    Process process = {.status = -1};
    if (output >= 0 && errors >= 0)
        process.status = spawn_and_wait(argv, environment ? environment : environ, output, errors);
    int cause = errno;
    size_t error_size;
    process.errors = take_contents(errors, &error_size);
    process.output = take_contents(output, &process.size);
    if (process.status < 0) {
        free(process.errors);
        process.errors = xformat("cannot run %s: %s", argv[0], strerror(cause));
    }
    return process;
}

void process_free(Process *process)
{
    free(process->output);
    free(process->errors);
    *process = (Process){0};
}
