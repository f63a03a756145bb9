// A buffer class allocates its count in bytes and clears it in elements, for any count.
#include <cuda_runtime.h>
#include "../../examples/check.h"

template <class T> struct Buffer {
    T *data;
    size_t count;
    explicit Buffer(size_t n) : count(n) {
#ifdef FIXED
        CHECK(cudaMalloc(&data, count * sizeof(T)));
#else
        CHECK(cudaMalloc(&data, count)); // BUG: size-overrun
#endif
    }
    ~Buffer() { CHECK(cudaFree(data)); }
    void clear() { CHECK(cudaMemset(data, 0, count * sizeof(T))); } // BUG: size-overrun
};
int main(int argc, char **argv) {
    Buffer<double> buffer(argc > 1 ? atoi(argv[1]) : 4096);
    buffer.clear();
}
