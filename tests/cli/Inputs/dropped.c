#include <cuda_runtime.h>

void first(void *data)
{
    int size = 64;
    cudaMemset(data, 0, size);
    size++;
}

void second(void *data)
{
    cudaMemset(data, 1, 64);
}
