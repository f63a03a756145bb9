// A solver tests its convergence flag while the copy that brings it is still queued.
#include "../../examples/check.h"

__global__ void iterate(float *x, int *changed) { *changed = x[threadIdx.x]++ < 9; }
struct Solver {
    float *x;
    int *changed, *host_changed;
    cudaStream_t stream;
    bool step() {
        iterate<<<1, 32, 0, stream>>>(x, changed);
        CHECK(cudaGetLastError());
        CHECK(cudaMemcpyAsync(host_changed, changed, sizeof(int), cudaMemcpyDeviceToHost, stream));
#ifdef FIXED
        CHECK(cudaStreamSynchronize(stream));
#else
        if (cudaError_t status = cudaStreamQuery(stream); status != cudaErrorNotReady) CHECK(status);
#endif
        return *host_changed; // BUG: unsynchronized-access
    }
};
int main() {
    static Solver s;
    CHECK(cudaMalloc(&s.x, 128));
    CHECK(cudaMalloc(&s.changed, sizeof(int)));
    CHECK(cudaMallocHost(&s.host_changed, sizeof(int)));
    CHECK(cudaStreamCreate(&s.stream));
    while (s.step()) {}
}
