#include "common.h"
#include <stdarg.h>

void fr(int n, ...)
{
    va_list a;
    va_start(a, n);
    for (int i = 0; i < n; i++)
        CHECK(cudaFree(va_arg(a, void *)));
    va_end(a);
}

void f()
{
    float *a, *b;
    CHECK(cudaMalloc(&a, 64));
    CHECK(cudaMalloc(&b, 64));
    fr(2, a, b);
}

int main()
{
    f();
    f();
}
