#include "support/process.h"

#include "support/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Returns an errno value.
static int start(pid_t *child, char *const *argv, int output, bool with_errors)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (with_errors)
        posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    int error = posix_spawnp(child, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void read_all(int from, Process *process)
{
    size_t capacity = 0;
    for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);) {
        if (process->size + 1 >= capacity) {
            capacity = 2 * capacity + 4096;
            process->output = xrealloc(process->output, capacity);
        }
        count = read(from, process->output + process->size, capacity - process->size - 1);
        process->size += count > 0 ? (size_t)count : 0;
    }
    process->output[process->size] = '\0';
}

static int wait_for(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static Process not_started(const char *program, int error)
{
    char *message = xformat("cannot run %s: %s", program, strerror(error));
    return (Process){-1, message, strlen(message)};
}

Process process_run(char *const *argv, bool with_errors)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return not_started(argv[0], errno);
    pid_t child;
    int error = start(&child, argv, ends[1], with_errors);
    close(ends[1]);
    Process process = {0};
    if (error) {
        process = not_started(argv[0], error);
    } else {
        read_all(ends[0], &process);
        process.status = wait_for(child);
    }
    close(ends[0]);
    return process;
}
