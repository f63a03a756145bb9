#include "common.h"
#include <setjmp.h>
jmp_buf j;
float *d;

void f()
{
    CHECK(cudaMalloc(&d, 64));
    longjmp(j, 1);
}

int main()
{
    if (setjmp(j) == 0) {
        f();
    } else {
        CHECK(cudaMemset(d, 0, 64));
        CHECK(cudaFree(d));
    }
}
