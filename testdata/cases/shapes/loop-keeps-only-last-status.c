// A loop overwrites the status on every round, and only the last round's is checked.
#include <cuda.h>
#include "../../examples/check.h"

int main(void)
{
    CUcontext context;
    CUdeviceptr planes[3];
    CUresult result = CUDA_SUCCESS;
    CHECK(cuInit(0));
    CHECK(cuCtxCreate(&context, NULL, 0, 0));
    for (int i = 0; i < 3; i++) {
        result = cuMemAlloc(&planes[i], 4096); // BUG: unchecked-status
#ifdef FIXED
        if (result != CUDA_SUCCESS) break;
#endif
    }
    CHECK(result);
    CHECK(cuCtxDestroy(context));
    return 0;
}
