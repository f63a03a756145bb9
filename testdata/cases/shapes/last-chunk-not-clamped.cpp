// The last chunk of an upload is as long as the others, and passes the end.
#include <algorithm>
#include <cuda_runtime.h>
#include <vector>
#include "../../examples/check.h"

constexpr size_t kTotal = 1000, kChunk = 384;
int main() {
    std::vector<char> host(3 * kChunk);
    char *device;
    CHECK(cudaMalloc(&device, kTotal));
    for (size_t at = 0; at < kTotal; at += kChunk) {
#ifdef FIXED
        size_t length = std::min(kChunk, kTotal - at);
#else
        size_t length = kChunk;
#endif
        CHECK(cudaMemcpy(device + at, &host[at], length, cudaMemcpyHostToDevice)); // BUG: size-overrun
    }
    CHECK(cudaFree(device));
}
