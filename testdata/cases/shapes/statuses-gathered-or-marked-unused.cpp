// Statuses are gathered in an object, retried, or marked as unused.
#include <cuda_runtime.h>
#include "../../examples/check.h"

struct Status { cudaError_t first = cudaSuccess; void operator=(cudaError_t s) { if (!first) first = s; } };
int main() {
    Status status;
    void *p;
    status = cudaMalloc(&p, 4);
    status = cudaMemset(p, 0, 4);
    status = cudaFree(p);
    cudaError_t last = cudaSuccess;
    for (int tries = 0; tries < 3; tries++)
        if ((last = cudaSetDevice(0)) == cudaSuccess) break;
    [[maybe_unused]] cudaError_t ignored = cudaDeviceSynchronize();
    return status.first || last;
}
