// A handle keeps a stream that is destroyed.
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include "../../examples/check.h"

int main() {
    cublasHandle_t h; cudaStream_t s; float *x, two = 2;
    CHECK(cublasCreate(&h));
    CHECK(cudaMalloc(&x, 64));
    CHECK(cudaStreamCreate(&s));
    CHECK(cublasSetStream(h, s));
    CHECK(cudaStreamDestroy(s)); // BUG: use-after-free
#ifdef FIXED
    CHECK(cublasSetStream(h, nullptr));
#endif
    CHECK(cublasSscal(h, 16, &two, x, 1)); // BUG: use-after-free
    CHECK(cudaFree(x));
    CHECK(cublasDestroy(h));
}
