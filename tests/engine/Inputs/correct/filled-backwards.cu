#include "common.h"

int main()
{
    float *p[64] = {0};
    float **e = p + 63;
    for (int i = 0; i < 64; i++)
        CHECK(cudaMalloc(e - i, 64));
    CHECK(cudaMemset(p[0], 0, 64));
    for (int i = 63; i >= 0; i--)
        CHECK(cudaFree(p[i]));
}
