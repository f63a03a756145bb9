// A deleter looks up the owning device, selects it, frees and restores.
#include <cuda_runtime.h>
#include <thread>
#include "../../examples/check.h"

static void release(void *p) {
    cudaPointerAttributes a;
    int before;
    CHECK(cudaPointerGetAttributes(&a, p));
    CHECK(cudaGetDevice(&before));
    if (before != a.device) CHECK(cudaSetDevice(a.device));
    CHECK(cudaMemset(p, 0, 64));
    CHECK(cudaFree(p));
    CHECK(cudaSetDevice(before));
}
int main() {
    int n;
    void *p;
    CHECK(cudaGetDeviceCount(&n));
    CHECK(cudaSetDevice(n - 1));
    CHECK(cudaMalloc(&p, 64));
    std::thread(release, p).join();
}
