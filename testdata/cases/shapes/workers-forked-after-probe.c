// A server asks whether there is a GPU before it forks its workers.
#include <cuda_runtime_api.h>
#include <sys/wait.h>
#include <unistd.h>
#include "../../examples/check.h"

static int have_gpu(void)
{
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}
static int work(int id)
{
    void *block;
    CHECK(cudaMalloc(&block, 1024 * (id + 1))); // BUG: call-after-fork
    CHECK(cudaFree(block));
    return 0;
}
static pid_t spawn(int (*body)(int), int id)
{
    pid_t pid = fork(); // BUG: call-after-fork
    switch (pid) {
    case -1: perror("fork"); exit(2);
    case 0: _exit(body(id));
    default: return pid;
    }
}
int main(void)
{
    int status = 0, failed = 0;
#ifndef FIXED
    if (!have_gpu()) return 0;
#endif
    for (int id = 0; id < 2; id++) spawn(work, id);
    while (wait(&status) > 0) failed |= status;
    return failed || !have_gpu();
}
