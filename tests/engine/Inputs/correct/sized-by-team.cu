#include "common.h"
#include <omp.h>

int main()
{
    float *d;
    int n = 1;
#pragma omp parallel num_threads(8)
    {
#pragma omp master
        n = omp_get_num_threads();
    }
    CHECK(cudaMalloc(&d, n * 4));
    CHECK(cudaMemset(d, 0, 32));
    CHECK(cudaFree(d));
}
