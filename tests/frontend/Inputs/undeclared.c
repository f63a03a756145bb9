#include <cuda_runtime.h>
#include <vendor/check.h>

void wrapped(float *cells)
{
    SAFE_CALL(cudaFree(cells));
}
