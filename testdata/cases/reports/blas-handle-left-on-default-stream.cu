// A tensor engine runs its own kernels on a non-blocking stream but never binds the BLAS handle to it, so a kernel reads a product that is not ready.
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

__global__ void busy() {
    for (int i = 0; i < 200; ++i) __nanosleep(500000);
}

constexpr int kN = 64, kCount = kN * kN;

__global__ void add_bias(float* values, float bias) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < kCount) values[i] += bias;
}

struct DenseMatrix {
    float* data = nullptr;
    explicit DenseMatrix(float value) {
        std::vector<float> host(kCount, value);
        OK(cudaMalloc(&data, kCount * sizeof(float)));
        OK(cudaMemcpy(data, host.data(), kCount * sizeof(float), cudaMemcpyHostToDevice));
        OK(cudaDeviceSynchronize());
    }
    DenseMatrix(const DenseMatrix&) = delete;
    ~DenseMatrix() { OK(cudaFree(data)); }
};

class Multiplier {
    cudaStream_t stream_;
    cublasHandle_t blas_;

public:
    Multiplier() {
        OK(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
        BL(cublasCreate(&blas_));
#ifdef FIXED
        BL(cublasSetStream(blas_, stream_));
#endif
    }
    ~Multiplier() {
        BL(cublasDestroy(blas_));
        OK(cudaStreamDestroy(stream_));
    }
    void multiply(const DenseMatrix& a, const DenseMatrix& b, DenseMatrix& out) {
        const float one = 1, zero = 0;
        BL(cublasSgemm(blas_, CUBLAS_OP_N, CUBLAS_OP_N, kN, kN, kN, &one, a.data, kN, b.data, kN, &zero, out.data, kN)); // BUG: stream-race
    }
    void shift(DenseMatrix& m, float bias) {
        add_bias<<<kCount / 256, 256, 0, stream_>>>(m.data, bias); // BUG: stream-race
        OK(cudaGetLastError());
        OK(cudaStreamSynchronize(stream_));
    }
};

int main() {
    Multiplier engine;
    DenseMatrix a(1), b(2), product(0);
    busy<<<1, 1>>>();
    OK(cudaGetLastError());
    engine.multiply(a, b, product);
    engine.shift(product, 5);
    float corner = 0;
    OK(cudaMemcpy(&corner, product.data, sizeof corner, cudaMemcpyDeviceToHost));
    return corner == 2 * kN + 5 ? 0 : 2;
}
