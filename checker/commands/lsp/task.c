#include "commands/lsp/task.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// The work and its parsers form a process group, which dies with the server and cannot touch the
// protocol's streams.
static void isolate(void)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool task_start(Task *task, void (*work)(FILE *out, void *context), void *context)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        isolate();
        FILE *out = fdopen(ends[1], "w");
        work(out, context);
        _exit(fclose(out) != 0);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    setpgid(process, process);
    *task = (Task){.process = process, .pipe = ends[0]};
    return true;
}

bool task_read(Task *task)
{
    return !bytes_read(&task->output, task->pipe);
}

void task_stop(Task *task)
{
    if (!task->process)
        return;
    kill(-task->process, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(task->process, NULL, 0));
    close(task->pipe);
    VEC_FREE(task->output);
    *task = (Task){0};
}
