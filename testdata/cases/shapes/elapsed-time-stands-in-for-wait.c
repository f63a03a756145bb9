// A successful elapsed time proves that both events have happened.
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

int main(void)
{
    cudaEvent_t a, b;
    int *device, *host;
    float ms;
    cudaError_t status;
    CHECK(cudaMalloc((void **)&device, 4));
    CHECK(cudaMallocHost((void **)&host, 4));
    CHECK(cudaEventCreate(&a));
    CHECK(cudaEventCreate(&b));
    CHECK(cudaEventRecord(a, 0));
    CHECK(cudaMemcpyAsync(host, device, 4, cudaMemcpyDeviceToHost, 0));
    CHECK(cudaEventRecord(b, 0));
    while ((status = cudaEventElapsedTime(&ms, a, b)) == cudaErrorNotReady) {}
    CHECK(status);
    return *host;
}
