// More rows are cleared than were allocated.
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

int main(void)
{
    void *device;
    size_t pitch;
    CHECK(cudaMallocPitch(&device, &pitch, 400, 16));
#ifdef FIXED
    CHECK(cudaMemset2D(device, pitch, 0, 400, 16));
#else
    CHECK(cudaMemset2D(device, pitch, 0, 16, 400)); // BUG: size-overrun
#endif
    CHECK(cudaFree(device));
    return 0;
}
