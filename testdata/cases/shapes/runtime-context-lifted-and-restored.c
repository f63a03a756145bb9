// The runtime's context is lifted off the stack around foreign code, and put back.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

int main(void)
{
    CUcontext saved;
    CHECK(cudaSetDevice(0));
    CHECK(cuCtxPopCurrent(&saved));
    puts("no context here");
    CHECK(cuCtxPushCurrent(saved));
    CHECK(cuCtxSynchronize());
    return 0;
}
