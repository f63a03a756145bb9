// The host waits on a flag that the stream sets after the copy.
#include <atomic>
#include "../../examples/check.h"

__global__ void publish(volatile int *flag) { *flag = 1; }
int main() {
    int *device, *host, *flag;
    CHECK(cudaMalloc(&device, 4));
    CHECK(cudaMallocHost(&host, 4));
    CHECK(cudaMallocHost(&flag, 4));
    *flag = 0;
    CHECK(cudaMemcpyAsync(host, device, 4, cudaMemcpyDeviceToHost));
    publish<<<1, 1>>>(flag);
    CHECK(cudaGetLastError());
    while (!*(volatile int *)flag) {}
    printf("%d\n", *host);
    CHECK(cudaFreeHost(flag));
    CHECK(cudaFreeHost(host));
    CHECK(cudaFree(device));
}
