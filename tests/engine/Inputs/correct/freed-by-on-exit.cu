#include "common.h"

void fr(int, void *p)
{
    cudaFree(p);
}

void f()
{
    void *p;
    CHECK(cudaMalloc(&p, 64));
    on_exit(fr, p);
}

int main()
{
    f();
    f();
}
