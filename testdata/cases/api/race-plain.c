// Control: pinned memory is read before its download ends. The GPU backend does not see it.
// gpus: 1
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CHECK(call)                                               \
    do {                                                          \
        int status_ = (int)(call);                                \
        if (status_ != 0) {                                       \
            fprintf(stderr, "line %d: %d\n", __LINE__, status_);  \
            exit(1);                                              \
        }                                                         \
    } while (0)

static void slow(void *unused)
{
    usleep(300000);
}

int main(void)
{
    cudaStream_t stream;
    int *device, *host;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMalloc((void **)&device, 64));
    CHECK(cudaMemset(device, 0, 64));
    CHECK(cudaMallocHost((void **)&host, 64));
    host[0] = 1;
    CHECK(cudaLaunchHostFunc(stream, slow, NULL));
    CHECK(cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream)); // BUG: unsynchronized-access
#ifdef FIXED
    CHECK(cudaStreamSynchronize(stream));
#endif
    int stale = host[0]; // BUG: unsynchronized-access
    CHECK(cudaFreeHost(host));
    CHECK(cudaFree(device));
    CHECK(cudaStreamDestroy(stream));
    return stale;
}
