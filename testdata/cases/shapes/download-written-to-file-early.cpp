// An async download targets pinned memory that is read by fwrite before the wait.
#include <cuda_runtime.h>
#include <string>
#include "../../examples/check.h"

int main() {
    char *host, *device;
    CHECK(cudaMallocHost(&host, 64));
    CHECK(cudaMalloc(&device, 64));
    CHECK(cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost));
#ifdef FIXED
    CHECK(cudaDeviceSynchronize());
#endif
    fwrite(host, 1, 64, stdout); // BUG: unsynchronized-access
    CHECK(cudaFreeHost(host));
    CHECK(cudaFree(device));
}
