#include "common.h"

int main()
{
    float *h, *d;
    CHECK(cudaMalloc(&d, 64));
    CHECK(cudaMallocHost(&h, 64));
    for (int i = 0; i < 100; i++) {
        if (i % 10 == 0)
            h[0] = i;
        CHECK(cudaMemcpyAsync(d, h, 64, cudaMemcpyHostToDevice, 0));
        if (i % 10 == 9)
            CHECK(cudaDeviceSynchronize());
    }
}
