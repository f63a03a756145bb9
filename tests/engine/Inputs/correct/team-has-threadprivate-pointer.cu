#include "common.h"
#include <omp.h>
static float *d;
#pragma omp threadprivate(d)

int main()
{
#pragma omp parallel
    CHECK(cudaMalloc(&d, 64));
#pragma omp parallel
    CHECK(cudaFree(d));
    CHECK(cudaDeviceSynchronize());
}
