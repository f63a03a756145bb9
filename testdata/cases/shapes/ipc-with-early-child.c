// Memory is shared through an IPC handle with a child forked before CUDA starts.
#include <cuda_runtime_api.h>
#include <sys/wait.h>
#include <unistd.h>
#include "../../examples/check.h"

int main(void)
{
    int fds[2];
    cudaIpcMemHandle_t handle;
    void *block;
    if (pipe(fds)) return 2;
    pid_t child = fork();
    if (child == 0) {
        if (read(fds[0], &handle, sizeof handle) < 0) _exit(2);
        CHECK(cudaIpcOpenMemHandle(&block, handle, cudaIpcMemLazyEnablePeerAccess));
        CHECK(cudaMemset(block, 1, 64));
        CHECK(cudaIpcCloseMemHandle(block));
        _exit(0);
    }
    CHECK(cudaMalloc(&block, 64));
    CHECK(cudaIpcGetMemHandle(&handle, block));
    if (write(fds[1], &handle, sizeof handle) < 0) return 2;
    waitpid(child, NULL, 0);
    CHECK(cudaFree(block));
    return 0;
}
