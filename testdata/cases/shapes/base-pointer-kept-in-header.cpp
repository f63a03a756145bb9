// An allocator hands out an aligned interior pointer and subtracts the offset to free it.
#include <cstdint>
#include <cuda_runtime.h>
#include "../../examples/check.h"

struct Header { void *base; };
static void *pinned_aligned(size_t n) {
    char *base;
    CHECK(cudaMallocHost(&base, n + 256 + sizeof(Header)));
    auto user = (reinterpret_cast<uintptr_t>(base) + sizeof(Header) + 255) & ~uintptr_t(255);
    reinterpret_cast<Header *>(user)[-1].base = base;
    return reinterpret_cast<void *>(user);
}
static void pinned_free(void *p) { CHECK(cudaFreeHost(static_cast<Header *>(p)[-1].base)); }
int main() {
    for (int i = 0; i < 3; i++) pinned_free(pinned_aligned(100));
    float *grid;
    CHECK(cudaMalloc(&grid, 400));
    grid += 10;
    CHECK(cudaMemset(grid - 10, 0, 400));
    CHECK(cudaFree(grid - 10));
}
