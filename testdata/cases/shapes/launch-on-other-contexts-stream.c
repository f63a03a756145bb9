// A function is launched on a stream of another context.
#include <cuda.h>
#include "../../examples/check.h"

int main(void)
{
    CUcontext a, b; CUstream sa, sb; CUmodule m; CUfunction f;
    CHECK(cuInit(0));
    CHECK(cuCtxCreate(&a, NULL, 0, 0));
    CHECK(cuStreamCreate(&sa, 0));
    CHECK(cuCtxCreate(&b, NULL, 0, 0));
    CHECK(cuStreamCreate(&sb, 0));
    CHECK(cuModuleLoad(&m, "k.ptx"));
    CHECK(cuModuleGetFunction(&f, m, "k"));
#ifdef FIXED
    sa = sb;
#endif
    CHECK(cuLaunchKernel(f, 1, 1, 1, 1, 1, 1, 0, sa, NULL, NULL)); // BUG: cross-context-handle
    CHECK(cuCtxDestroy(b));
    CHECK(cuCtxDestroy(a));
    return 0;
}
