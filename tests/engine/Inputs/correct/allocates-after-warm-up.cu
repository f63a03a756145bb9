#include "common.h"

int main()
{
    cudaEvent_t e = 0;
    float *d = 0;
    for (int i = 0; i < 100; i++) {
        if (i == 10)
            CHECK(cudaMalloc(&d, 64));
        if (i > 10)
            CHECK(cudaMemset(d, 0, 64));
    }
    CHECK(cudaFree(d));
}
