// Findings survive however the program ends, and its children are followed.
// RUN: %host
#include "test.h"

#include <signal.h>
#include <sys/wait.h>

static void free_twice(void)
{
    char *memory = device_memory(8);
    cudaFree(memory);
    // BUG: processes.c:[[@LINE+1]]:5: error: {{.*}} [double-free]
    cudaFree(memory);
}

// RUN: not %run -- %t exits | FileCheck %s --check-prefix=BUG
// RUN: not %run -- sh -c '"$0" exits & exit 0' %t | FileCheck %s --check-prefix=BUG
static void exits(void)
{
    free_twice();
    _Exit(0);
}

// RUN: not %run -- %t killed | FileCheck %s --check-prefixes=BUG,KILLED
// KILLED: ended by signal 9
static void killed(void)
{
    for (int file = 3; file < 100; file++)
        close(file);
    free_twice();
    raise(SIGKILL);
}

// The pipe only closes once the child, in a session of its own, is dead too.
// RUN: not %run --timeout=2 -- %t hangs | FileCheck %s --check-prefixes=BUG,TIMEOUT
// TIMEOUT: killed at the timeout of 2 seconds
static void hangs(void)
{
    free_twice();
    if (fork() == 0)
        setsid();
    sleep(600);
}

// RUN: not %run -- %t signals_its_parent | FileCheck %s --check-prefixes=BUG,TERMINATED
// TERMINATED: ended by signal 15
static void signals_its_parent(void)
{
    free_twice();
    kill(getppid(), SIGTERM);
    sleep(600);
}

// RUN: not %run -- %t forks | FileCheck %s --check-prefix=FORK --implicit-check-not=error:
static void forks(void)
{
    OK(cudaFree(NULL));
    if (fork() == 0) {
        // FORK: processes.c:[[@LINE+1]]:{{.*}} error: {{.*}} [call-after-fork]
        EXPECT(cudaDeviceSynchronize() == cudaErrorInitializationError);
        // FORK: processes.c:[[@LINE-3]]:{{.*}} note: forked here
        EXPECT(cudaFree(NULL) == cudaErrorInitializationError);
        // FORK: in 2 processes
    }
    wait(NULL);
}

// RUN: %run -- %t shares_memory | FileCheck %s --check-prefix=SHARED
// SHARED: the child wrote: sent back
static void shares_memory(void)
{
    cudaIpcMemHandle_t handle;
    char text[10] = "sent", *memory;
    int channel[2];
    OK(pipe(channel));
    if (fork() == 0) {
        EXPECT(read(channel[0], &handle, sizeof handle) == sizeof handle);
        OK(cudaIpcOpenMemHandle((void **)&memory, handle, cudaIpcMemLazyEnablePeerAccess));
        OK(cudaMemcpy(memory + 4, " back", 6, cudaMemcpyHostToDevice));
        exit(cudaIpcCloseMemHandle(memory));
    }
    memory = device_memory(sizeof text);
    OK(cudaMemcpy(memory, text, 4, cudaMemcpyHostToDevice));
    OK(cudaIpcGetMemHandle(&handle, memory));
    EXPECT(write(channel[1], &handle, sizeof handle) == sizeof handle);
    wait(NULL);
    OK(cudaMemcpy(text, memory, sizeof text, cudaMemcpyDeviceToHost));
    printf("the child wrote: %s\n", text);
}

static char *kept;

static void release_quietly(void)
{
    cudaFree(kept);
}

static void release_and_complain(void)
{
    puts(cudaGetErrorName(cudaFree(kept)));
}

// RUN: %run -- %t unloads_quietly | FileCheck %s --check-prefix=QUIET
// QUIET: note: cudaFree runs at exit, {{.*}} [call-at-exit]
static void unloads_quietly(void)
{
    atexit(release_quietly);
    kept = device_memory(8);
}

// RUN: not %run -- %t unloads_loudly | FileCheck %s --check-prefix=LOUD
// LOUD: warning: cudaFree runs at exit, {{.*}} [call-at-exit]
static void unloads_loudly(void)
{
    atexit(release_and_complain);
    kept = device_memory(8);
}

int main(int argc, char **argv)
{
    STORY(exits);
    STORY(killed);
    STORY(hangs);
    STORY(signals_its_parent);
    STORY(forks);
    STORY(shares_memory);
    STORY(unloads_quietly);
    STORY(unloads_loudly);
}
