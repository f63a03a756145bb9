// A graph is launched into a stream that is being captured.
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

int main(void)
{
    cudaStream_t stream;
    int *device, *host;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMalloc((void **)&device, 64));
    CHECK(cudaMemset(device, 0, 64));
    CHECK(cudaMallocHost((void **)&host, 64));
    cudaGraph_t old;
    cudaGraphExec_t exec;
    CHECK(cudaGraphCreate(&old, 0));
    CHECK(cudaGraphInstantiate(&exec, old, 0));
    CHECK(cudaGraphDestroy(old));
    cudaGraph_t graph;
#ifdef FIXED
    CHECK(cudaGraphLaunch(exec, stream));
#endif
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMemsetAsync(device, 0, 64, stream));
#ifndef FIXED
    CHECK(cudaGraphLaunch(exec, stream)); // BUG: illegal-during-capture
#endif
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaGraphExecDestroy(exec));
    CHECK(cudaFreeHost(host));
    CHECK(cudaFree(device));
    CHECK(cudaStreamDestroy(stream));
    return 0;
}
