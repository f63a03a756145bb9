// A driver launch is given a freed buffer through its parameter array.
#include <cuda.h>
#include "../../examples/check.h"

int main(void)
{
    CUcontext a; CUmodule m; CUfunction f; CUdeviceptr d; int n = 4;
    CHECK(cuInit(0));
    CHECK(cuCtxCreate(&a, NULL, 0, 0));
    CHECK(cuModuleLoad(&m, "k.ptx"));
    CHECK(cuModuleGetFunction(&f, m, "k"));
    CHECK(cuMemAlloc(&d, 16));
    void *params[] = {&d, &n};
#ifndef FIXED
    CHECK(cuMemFree(d));
#endif
    CHECK(cuLaunchKernel(f, 1, 1, 1, 1, 1, 1, 0, 0, params, NULL)); // BUG: use-after-free
    CHECK(cuCtxDestroy(a));
    return 0;
}
