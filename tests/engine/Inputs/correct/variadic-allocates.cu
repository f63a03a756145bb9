#include "common.h"
#include <stdarg.h>

void al(int n, ...)
{
    va_list a;
    va_start(a, n);
    for (int i = 0; i < n; i++)
        CHECK(cudaMalloc(va_arg(a, void **), 64));
    va_end(a);
}

int main()
{
    float *a = 0, *b = 0;
    al(2, &a, &b);
    CHECK(cudaMemset(a, 0, 64));
}
