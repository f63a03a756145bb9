#include "common.h"

static void require(cudaError_t status)
{
    if (status == cudaSuccess)
        return;
    (void)cudaDeviceSynchronize();
    if (cudaGetLastError() != cudaSuccess)
        exit(1);
}

int main()
{
    void *first, *second;
    require(cudaMalloc(&first, 64));
    require(cudaMalloc(&second, 64));
    require(cudaFree(second));
    require(cudaFree(first));
}
