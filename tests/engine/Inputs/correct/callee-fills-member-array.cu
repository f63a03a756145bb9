#include "common.h"

struct S {
    int k;
    int dims[3];
};

void get_dims(int *);

int main()
{
    S s = {0, {1, 1, 1}};
    get_dims(s.dims);
    float *p;
    CHECK(cudaMalloc(&p, s.dims[1] * 4));
    CHECK(cudaMemset(p, 0, 64));
    CHECK(cudaFree(p));
}
