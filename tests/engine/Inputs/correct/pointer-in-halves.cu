#include "common.h"

struct W {
    uint32_t lo, hi;
};

union U {
    void *p;
    W w;
};

W g;

void f()
{
    U u;
    CHECK(cudaMalloc(&u.p, 64));
    g.lo = u.w.lo;
    g.hi = u.w.hi;
}

int main()
{
    f();
    U u;
    u.w = g;
    CHECK(cudaMemset(u.p, 0, 64));
    CHECK(cudaFree(u.p));
}
