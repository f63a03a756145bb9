// One entry point tolerates a failed pinned allocation without clearing it; another entry point's launch check then takes it as fatal.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

__global__ void idle() {}

void* try_pinned(size_t bytes) {
    void* block;
    if (cudaMallocHost(&block, bytes) == cudaSuccess) return block; // BUG: stale-last-error
#ifdef FIXED
    (void)cudaGetLastError();
#endif
    std::fputs("no pinned memory; the caller may use the heap\n", stderr);
    return nullptr;
}

void step() {
    idle<<<1, 1>>>();
    if (cudaGetLastError() != cudaSuccess) std::exit(1); // BUG: stale-last-error
}
