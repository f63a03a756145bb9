#include "common.h"

int main(int, char **argv)
{
    size_t count = atoi(argv[1]);
    float *scales;
    CHECK(cudaMalloc(&scales, count * sizeof(float)));
    if (count == 0)
        CHECK(cudaMalloc(&scales, sizeof(float)));
    CHECK(cudaMemset(scales, 0, sizeof(float)));
    CHECK(cudaFree(scales));
}
