#include "common.h"
void dims(int *);

int main()
{
    int *d = (int *)calloc(3, sizeof(int));
    d[2] = 1;
    dims(d + 1);
    float *p;
    CHECK(cudaMalloc(&p, d[2]));
    CHECK(cudaMemset(p, 0, 64));
    CHECK(cudaFree(p));
}
