#include "common.h"

int main()
{
    float *d = 0;
    for (int i = 0; i < 100; i++) {
        if (i % 10 == 0)
            CHECK(cudaMalloc(&d, 64));
        CHECK(cudaMemset(d, 0, 64));
        if (i % 10 == 9)
            CHECK(cudaFree(d));
    }
}
