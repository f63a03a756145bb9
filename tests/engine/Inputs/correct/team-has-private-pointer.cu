#include "common.h"
#include <omp.h>

int main()
{
    float *d = 0;
#pragma omp parallel firstprivate(d)
    {
        if (!d)
            CHECK(cudaMalloc(&d, 64));
        CHECK(cudaMemset(d, 0, 4));
        CHECK(cudaFree(d));
    }
}
