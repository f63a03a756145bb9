// A dot-product wrapper switches a shared handle to device pointer mode and leaves it there; the next wrapper passes a scalar from its stack.
// gpus: 1
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)
#define BL(call) do { cublasStatus_t b_ = (call); if (b_ != CUBLAS_STATUS_SUCCESS) { \
    std::fprintf(stderr, "blas error %d\n", int(b_)); std::exit(1); } } while (0)

constexpr int kCount = 128;

class Blas {
    cublasHandle_t handle_;

public:
    Blas() { BL(cublasCreate(&handle_)); }
    ~Blas() { BL(cublasDestroy(handle_)); }
    void dot(const float* x, const float* y, float* device_result) {
        BL(cublasSetPointerMode(handle_, CUBLAS_POINTER_MODE_DEVICE)); // BUG: host-pointer-on-device
        BL(cublasSdot(handle_, kCount, x, 1, y, 1, device_result));
#ifdef FIXED
        BL(cublasSetPointerMode(handle_, CUBLAS_POINTER_MODE_HOST));
#endif
    }
    void add_scaled(float factor, const float* x, float* y) {
        BL(cublasSaxpy(handle_, kCount, &factor, x, 1, y, 1)); // BUG: host-pointer-on-device
    }
};

int main() {
    std::vector<float> ones(kCount, 1.0f);
    float *x, *y, *product;
    OK(cudaMalloc(&x, kCount * sizeof(float)));
    OK(cudaMalloc(&y, kCount * sizeof(float)));
    OK(cudaMalloc(&product, sizeof(float)));
    OK(cudaMemcpy(x, ones.data(), kCount * sizeof(float), cudaMemcpyHostToDevice));
    OK(cudaMemcpy(y, ones.data(), kCount * sizeof(float), cudaMemcpyHostToDevice));
    float dot = 0, first = 0;
    {
        Blas blas;
        blas.dot(x, y, product);
        blas.add_scaled(2.0f, x, y);
        OK(cudaMemcpy(&dot, product, sizeof dot, cudaMemcpyDeviceToHost));
        OK(cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost));
    }
    OK(cudaFree(product));
    OK(cudaFree(y));
    OK(cudaFree(x));
    return dot == kCount && first == 3.0f ? 0 : 2;
}
