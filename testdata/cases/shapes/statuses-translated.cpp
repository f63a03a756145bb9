// Statuses are mapped to another library's on purpose, and kept in one integer for logging.
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include "../../examples/check.h"

static cudaError_t translate(CUresult r) {
    switch (r) {
    case CUDA_SUCCESS: return cudaSuccess;
    case CUDA_ERROR_OUT_OF_MEMORY: return cudaErrorMemoryAllocation;
    default: return cudaErrorUnknown;
    }
}
template <class S> void verify(S status) { if (status != S(0)) { printf("%d\n", int(status)); exit(1); } }
int main() {
    cublasHandle_t h;
    verify(translate(cuInit(0)));
    int code = cublasCreate(&h);
    if (code != CUBLAS_STATUS_SUCCESS) return 1;
    code = cudaSetDevice(0);
    if (code != cudaSuccess) return 1;
    verify(cublasDestroy(h));
}
