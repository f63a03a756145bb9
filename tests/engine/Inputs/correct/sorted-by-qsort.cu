#include "common.h"

struct B {
    int k;
    float *p;
};

int cmp(const void *a, const void *b)
{
    return ((B *)a)->k - ((B *)b)->k;
}

int main()
{
    B b[2];
    float *x, *y;
    CHECK(cudaMalloc(&x, 64));
    CHECK(cudaMalloc(&y, 64));
    b[0] = {2, x};
    b[1] = {1, y};
    qsort(b, 2, sizeof(B), cmp);
    CHECK(cudaFree(b[0].p));
    CHECK(cudaFree(x));
}
