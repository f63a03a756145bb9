// cudaDriverGetVersion starts CUDA, so a child forked afterwards cannot use it.
// gpus: 1
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <cuda.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(call)                                               \
    do {                                                          \
        int status_ = (int)(call);                                \
        if (status_ != 0) {                                       \
            fprintf(stderr, "line %d: %d\n", __LINE__, status_);  \
            exit(1);                                              \
        }                                                         \
    } while (0)

int main(void)
{
    int version, status;
#ifdef FIXED
    CHECK(cuDriverGetVersion(&version));
#else
    CHECK(cudaDriverGetVersion(&version));
#endif
    if (fork() == 0) { // BUG: call-after-fork
        void *device;
        CHECK(cudaMalloc(&device, 64)); // BUG: call-after-fork
        CHECK(cudaFree(device));
        _exit(0);
    }
    wait(&status);
    return status != 0;
}
