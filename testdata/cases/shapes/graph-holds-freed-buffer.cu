// A graph is replayed after the buffer that it captured has been replaced.
#include "../../examples/check.h"

__global__ void tick(int *p) { *p = 1; }
int main() {
    cudaStream_t s; cudaGraph_t g; cudaGraphExec_t e; int *p;
    CHECK(cudaStreamCreate(&s));
    CHECK(cudaMalloc(&p, 4));
    CHECK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    tick<<<1, 1, 0, s>>>(p);
    CHECK(cudaGetLastError());
    CHECK(cudaStreamEndCapture(s, &g));
    CHECK(cudaGraphInstantiate(&e, g, 0));
#ifndef FIXED
    CHECK(cudaFree(p)); // BUG: use-after-free
    CHECK(cudaMalloc(&p, 8));
#endif
    CHECK(cudaGraphLaunch(e, s)); // BUG: use-after-free
    CHECK(cudaStreamSynchronize(s));
    CHECK(cudaGraphExecDestroy(e));
    CHECK(cudaGraphDestroy(g));
    CHECK(cudaFree(p));
    CHECK(cudaStreamDestroy(s));
}
