// A question that waits for nothing lies between a download and the read of its result.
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
    enum cudaStreamCaptureStatus capturing;
    host[0] = 1;
    CHECK(cudaLaunchHostFunc(stream, slow, NULL));
    CHECK(cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream)); // BUG: unsynchronized-access
    CHECK(cudaStreamGetCaptureInfo(stream, &capturing, NULL, NULL, NULL, NULL, NULL));
#ifdef FIXED
    CHECK(cudaStreamSynchronize(stream));
#endif
    int stale = host[0]; // BUG: unsynchronized-access
    CHECK(cudaFreeHost(host));
    CHECK(cudaFree(device));
    CHECK(cudaStreamDestroy(stream));
    return stale;
}
