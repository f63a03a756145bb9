// The stack is drained by popping until it is empty, and cuInit is retried lazily.
#include <cuda.h>
#include "../../examples/check.h"

int main(void)
{
    CUcontext a, b, top;
    int count;
    if (cuDeviceGetCount(&count) == CUDA_ERROR_NOT_INITIALIZED) CHECK(cuInit(0));
    CHECK(cuCtxCreate(&a, NULL, 0, 0));
    CHECK(cuCtxCreate(&b, NULL, 0, 0));
    while (cuCtxPopCurrent(&top) == CUDA_SUCCESS) {}
    CUdevice device;
    if (cuCtxGetDevice(&device) == CUDA_ERROR_INVALID_CONTEXT) CHECK(cuCtxSetCurrent(a));
    CHECK(cuCtxSynchronize());
    CHECK(cuCtxDestroy(a));
    CHECK(cuCtxDestroy(b));
    return 0;
}
