// cudaMalloc during a global capture that cudaStreamBeginCaptureToGraph began.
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
    cudaGraph_t graph;
    void *scratch;
    CHECK(cudaGraphCreate(&graph, 0));
#ifdef FIXED
    CHECK(cudaMalloc(&scratch, 64));
#endif
    CHECK(cudaStreamBeginCaptureToGraph(stream, graph, NULL, NULL, 0, cudaStreamCaptureModeGlobal));
#ifndef FIXED
    CHECK(cudaMalloc(&scratch, 64)); // BUG: illegal-during-capture
#endif
    CHECK(cudaStreamEndCapture(stream, NULL));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaFree(scratch));
    CHECK(cudaFreeHost(host));
    CHECK(cudaFree(device));
    CHECK(cudaStreamDestroy(stream));
    return 0;
}
