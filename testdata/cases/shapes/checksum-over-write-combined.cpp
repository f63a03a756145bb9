// An allocator makes every staging vector write-combined, and a checksum reads one back.
#include <cuda_runtime.h>
#include <vector>
#include "../../examples/check.h"

template <class T, unsigned Flags> struct Pinned {
    using value_type = T;
    template <class U> struct rebind { using other = Pinned<U, Flags>; };
    T *allocate(size_t n) {
        T *p;
        CHECK(cudaHostAlloc(&p, n * sizeof(T), Flags)); // BUG: write-combined-read
        return p;
    }
    void deallocate(T *p, size_t) { CHECK(cudaFreeHost(p)); }
};
#ifdef FIXED
using Staging = std::vector<int, Pinned<int, cudaHostAllocDefault>>;
#else
using Staging = std::vector<int, Pinned<int, cudaHostAllocWriteCombined>>;
#endif
int main() {
    Staging staging(256);
    int *device, sum = 0;
    CHECK(cudaMalloc(&device, 1024));
    CHECK(cudaMemcpy(staging.data(), device, 1024, cudaMemcpyDeviceToHost));
    for (int value : staging) sum += value; // BUG: write-combined-read
    CHECK(cudaFree(device));
    return sum;
}
