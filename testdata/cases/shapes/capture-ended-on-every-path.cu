// A capture's body may fail; the capture is ended either way before anything is freed.
#include "../../examples/check.h"

__global__ void tick(int *p) { *p = 1; }
int main() {
    cudaStream_t s;
    cudaGraph_t graph = nullptr;
    int *p, first;
    CHECK(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
    CHECK(cudaMalloc(&p, 4));
    CHECK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    tick<<<1, 1, 0, s>>>(p);
    cudaError_t launched = cudaGetLastError();
    cudaError_t ended = cudaStreamEndCapture(s, &graph);
    if (launched || ended) { cudaGetLastError(); tick<<<1, 1, 0, s>>>(p); CHECK(cudaGetLastError()); }
    CHECK(cudaStreamSynchronize(s));
    CHECK(cudaMemcpy(&first, p, 4, cudaMemcpyDeviceToHost));
    if (graph) CHECK(cudaGraphDestroy(graph));
    CHECK(cudaFree(p));
    CHECK(cudaStreamDestroy(s));
}
