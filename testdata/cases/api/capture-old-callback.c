// cudaStreamAddCallback cannot be captured; cudaLaunchHostFunc can.
// gpus: 1
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                               \
    do {                                                          \
        int status_ = (int)(call);                                \
        if (status_ != 0) {                                       \
            fprintf(stderr, "line %d: %d\n", __LINE__, status_);  \
            exit(1);                                              \
        }                                                         \
    } while (0)

static void done(cudaStream_t stream, cudaError_t status, void *data)
{
}

int main(void)
{
    cudaStream_t stream;
    int *device, *host;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMalloc((void **)&device, 64));
    CHECK(cudaMemset(device, 0, 64));
    CHECK(cudaMallocHost((void **)&host, 64));
    cudaGraph_t graph;
#ifdef FIXED
    CHECK(cudaStreamAddCallback(stream, done, NULL, 0));
#endif
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMemsetAsync(device, 0, 64, stream));
#ifndef FIXED
    CHECK(cudaStreamAddCallback(stream, done, NULL, 0)); // BUG: illegal-during-capture
#endif
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaFreeHost(host));
    CHECK(cudaFree(device));
    CHECK(cudaStreamDestroy(stream));
    return 0;
}
