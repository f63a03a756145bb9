#include "common.h"
#include <omp.h>

int main()
{
    float *d, *h;
    CHECK(cudaMalloc(&d, 64));
    CHECK(cudaMallocHost(&h, 64));
#pragma omp parallel
    {
        h[omp_get_thread_num()] = 1;
#pragma omp barrier
#pragma omp master
        CHECK(cudaMemcpyAsync(d, h, 64, cudaMemcpyHostToDevice, 0));
    }
    CHECK(cudaDeviceSynchronize());
}
