// A check macro takes any status, and decodes the driver's as the runtime's.
#include <cuda.h>
#include <cuda_runtime.h>
#include "../../examples/check.h"

#define CUDA_OK(x) do { auto e = (x); if (e != 0) { puts(cudaGetErrorString((cudaError_t)e)); exit(1); } } while (0) // BUG: wrong-status-type
int main() {
    CUDA_OK(cudaSetDevice(0));
#ifndef FIXED
    CUDA_OK(cuCtxSynchronize()); // BUG: wrong-status-type
#endif
}
