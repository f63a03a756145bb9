// Asking for a device pointer is how the program finds out whether a buffer is pinned.
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

static void upload(void *device, void *host, size_t n)
{
    void *view;
    if (cudaHostGetDevicePointer(&view, host, 0) == cudaSuccess) {
        CHECK(cudaMemcpy(device, view, n, cudaMemcpyDeviceToDevice));
        return;
    }
    cudaGetLastError();
    CHECK(cudaMemcpy(device, host, n, cudaMemcpyHostToDevice));
}
int main(void)
{
    static char bytes[64];
    void *device;
    CHECK(cudaMalloc(&device, 64));
    upload(device, bytes, 64);
    CHECK(cudaFree(device));
    return 0;
}
