// Two 32-bit dimensions are multiplied before sizeof widens them, so a batch of just over 4 Gi elements gets a tiny buffer.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)

struct Parameters {
    uint32_t row_length, rows;
};

template <class T>
__global__ void stamp_rows(T* rows, uint32_t row_length) {
    rows[size_t(blockIdx.x) * row_length] = 1;
}

template <class T>
class Scratch {
    Parameters shape_;
    T* rows_ = nullptr;

public:
    explicit Scratch(Parameters shape) : shape_(shape) {
#ifdef FIXED
        size_t bytes = size_t(shape.rows) * shape.row_length * sizeof(T);
#else
        size_t bytes = shape.rows * shape.row_length * sizeof(T); // BUG: size-overflow
#endif
        OK(cudaMalloc(&rows_, bytes)); // BUG: size-overflow
    }
    ~Scratch() { OK(cudaFree(rows_)); }
    void stamp() {
        stamp_rows<<<shape_.rows, 1>>>(rows_, shape_.row_length); // BUG: size-overflow
        OK(cudaGetLastError());
        OK(cudaDeviceSynchronize());
    }
    T first() const {
        T value = 0;
        OK(cudaMemcpy(&value, rows_, sizeof value, cudaMemcpyDeviceToHost));
        return value;
    }
};

int main() {
    Scratch<uint8_t> scratch(Parameters{65537, 65536});
    scratch.stamp();
    return scratch.first() == 1 ? 0 : 2;
}
