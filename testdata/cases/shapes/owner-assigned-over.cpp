// An owner has a destructor but the implicit assignment, so resizing frees the new block twice.
#include <cuda_runtime.h>
#include <utility>
#include "../../examples/check.h"

template <class T> class DeviceArray {
public:
    DeviceArray() = default;
    explicit DeviceArray(size_t n) : size_(n) { CHECK(cudaMalloc(&data_, n * sizeof(T))); }
#ifdef FIXED
    DeviceArray &operator=(DeviceArray &&other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        return *this;
    }
#endif
    ~DeviceArray() { if (data_) CHECK(cudaFree(data_)); } // BUG: double-free
    size_t size() const { return size_; }
private:
    T *data_ = nullptr;
    size_t size_ = 0;
};
struct Layer {
    DeviceArray<float> scratch;
    void reserve(size_t n) { if (n > scratch.size()) scratch = DeviceArray<float>(n); } // BUG: double-free
};
int main() {
    Layer layer;
    layer.reserve(1024);
}
