// A library frees its pinned member as device memory. A getter also returns that member through std::make_pair.
// gpus: 1
#include <utility>
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Staging {
    void *area;
    size_t bytes;
    void open();
    std::pair<void *, size_t> span();
    void close();
};

void Staging::open() { OK(cudaMallocHost(&area, bytes)); }
std::pair<void *, size_t> Staging::span() { return std::make_pair(area, bytes); }

void Staging::close() {
#ifdef FIXED
    OK(cudaFreeHost(area));
#else
    OK(cudaFree(area)); // BUG: mismatched-free
#endif
}
