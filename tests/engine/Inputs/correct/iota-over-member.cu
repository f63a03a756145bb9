#include "common.h"
#include <numeric>
#include <algorithm>
#include <array>

struct S {
    int k;
    int v[4];
};

int main()
{
    S s = {};
    std::iota(s.v, s.v + 4, 61);
    float *p;
    CHECK(cudaMalloc(&p, s.v[3]));
    CHECK(cudaMemset(p, 0, 64));
    CHECK(cudaFree(p));
}
