// A ring exchange names each device as the owner of its neighbour's buffer.
#include <vector>
#include "../../examples/check.h"

int main() {
    int count = 0;
    CHECK(cudaGetDeviceCount(&count));
    std::vector<float *> halo(count);
    for (int d = 0; d < count; d++) {
        CHECK(cudaSetDevice(d));
        CHECK(cudaMalloc(&halo[d], 256));
    }
    for (int d = 0; d < count; d++) {
        int next = (d + 1) % count;
        CHECK(cudaSetDevice(d));
#ifdef FIXED
        CHECK(cudaMemcpyPeerAsync(halo[next], next, halo[d], d, 256));
#else
        CHECK(cudaMemcpyPeerAsync(halo[next], d, halo[d], next, 256)); // BUG: peer-copy-mismatch
#endif
    }
    for (int d = 0; d < count; d++) {
        CHECK(cudaSetDevice(d));
        CHECK(cudaFree(halo[d]));
    }
}
