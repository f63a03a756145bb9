#include "common.h"

static void fr(void **p)
{
    CHECK(cudaFree(*p));
}

void f(void)
{
    __attribute__((cleanup(fr))) void *d = 0;
    CHECK(cudaMalloc(&d, 64));
    CHECK(cudaMemset(d, 0, 64));
}

int main()
{
    f();
    f();
}
