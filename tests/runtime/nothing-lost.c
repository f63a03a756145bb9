// A run follows children that lose its variables, says so if it loses sight of a process, and leaves
// a correct program's signals and system calls working.
// RUN: %host -D_GNU_SOURCE
#include "test.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>

static char *self, *idle;

// RUN: not %run -- env -i %t bug | FileCheck %s --check-prefix=BUG
// RUN: not %run -- sh -c 'LD_PRELOAD=libm.so.6 LD_LIBRARY_PATH=/ "$0" bug' %t | FileCheck %s --check-prefix=BUG
// RUN: for how in by_execle by_spawn by_system; do not %run -- %t $how | FileCheck %s --check-prefix=BUG || exit 1; done
static void bug(void)
{
    char *memory = device_memory(8);
    cudaFree(memory);
    // BUG: nothing-lost.c:[[@LINE+1]]:5: error: {{.*}} [double-free]
    cudaFree(memory);
}

static void by_execle(void)
{
    execle(self, self, "bug", (char *)NULL, (char *[]){"RANK=1", NULL});
}

static void by_spawn(void)
{
    pid_t child;
    posix_spawn(&child, self, NULL, NULL, (char *[]){self, "bug", NULL}, (char *[]){NULL});
    wait(NULL);
}

static void by_system(void)
{
    clearenv();
    setenv("SELF", self, 1);
    if (system("\"$SELF\" bug") || getenv("LD_PRELOAD"))
        abort();
}

// RUN: (%run -- %t no_files || echo "status $?") | FileCheck %s --check-prefix=LOST -DCAUSE='Too many open files'
// RUN: (%run -- %t no_room || echo "status $?") | FileCheck %s --check-prefix=LOST -DCAUSE='File too large'
// RUN: (%run -- sh -c '"$0" bug; rm -r "$CUDAVET_RUN"' %t || echo "status $?") | FileCheck %s --check-prefix=LOST -DCAUSE='was removed'
// RUN: test $(id -u) != 0 || (%run -- %t other_user || echo "status $?") | FileCheck %s --check-prefix=LOST -DCAUSE='changed its user id'
// LOST: error: findings may be missing: {{.*}}[[CAUSE]]
// LOST: status 2
static void no_files(void)
{
    cudaFree(NULL);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
    bug();
}

static void no_room(void)
{
    cudaFree(NULL);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
    bug();
}

static void other_user(void)
{
    if (setuid(65534) == 0)
        bug();
}

// The first bytes of the page are in flight, and `idle` is not.
static void start_copy(void)
{
    char *host;
    cudaMallocHost((void **)&host, 4096);
    cudaMemcpyAsync(host, device_memory(256), 256, cudaMemcpyDeviceToHost, 0);
    idle = host + 2048;
}

static void touch_idle(int number)
{
    *idle = (char)number;
}

// RUN: %run -- %t blocked | FileCheck %s --check-prefix=FINE
// RUN: %run -- %t system_calls | FileCheck %s --check-prefix=FINE
// FINE-NOT: {{error|warning}}:
// FINE: finished
static void blocked(void)
{
    struct sigaction action = {.sa_handler = touch_idle};
    sigset_t now;
    sigfillset(&action.sa_mask);
    sigaction(SIGUSR1, &action, NULL);
    start_copy();
    raise(SIGUSR1);
    sigprocmask(SIG_BLOCK, &action.sa_mask, NULL);
    touch_idle(0);
    pthread_sigmask(SIG_BLOCK, NULL, &now);
    if (sigismember(&now, SIGSEGV))
        puts("finished");
}

static void system_calls(void)
{
    int zero = open("/dev/zero", O_RDONLY), pair[2];
    socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
    start_copy();
    long done = preadv(zero, &(struct iovec){idle, 8}, 1, 0);
    start_copy();
    done += sendto(pair[0], idle, 8, 0, NULL, 0);
    start_copy();
    done += recvmsg(pair[1], &(struct msghdr){.msg_iov = &(struct iovec){idle, 8}, .msg_iovlen = 1}, 0);
    start_copy();
    done += syscall(SYS_read, zero, idle, 8);
    start_copy();
    if (done == 32 && fstat(zero, (struct stat *)idle) == 0)
        puts("finished");
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } CASES[] = {{"bug", bug}, {"by_execle", by_execle}, {"by_spawn", by_spawn}, {"by_system", by_system},
                 {"no_files", no_files}, {"no_room", no_room}, {"other_user", other_user},
                 {"blocked", blocked}, {"system_calls", system_calls}};
    self = words[0];
    for (size_t i = 0; count == 2 && i < sizeof CASES / sizeof *CASES; i++)
        if (strcmp(words[1], CASES[i].name) == 0)
            CASES[i].run();
    return 0;
}
