// The project's check macro is an assert, so release builds never make the call.
#include <assert.h>
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

#ifdef FIXED
#define GPU_ASSERT(call) do { cudaError_t status = (call); assert(status == cudaSuccess); (void)status; } while (0)
#else
#define GPU_ASSERT(call) assert((call) == cudaSuccess) // BUG: call-in-assert
#endif
int main(void)
{
    GPU_ASSERT(cudaSetDevice(0)); // BUG: call-in-assert
    return 0;
}
