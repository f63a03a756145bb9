#include "common.h"
#include <signal.h>
static float *d;

static void init()
{
    CHECK(cudaMalloc(&d, 64));
}

__attribute__((constructor)) static void c()
{
    init();
}

int main()
{
    CHECK(cudaMemset(d, 0, 64));
    CHECK(cudaFree(d));
}
