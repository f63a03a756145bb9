// A capability probe creates a context and keeps it, which leaves it current under its caller.
#include <cuda.h>
#include <cuda_runtime.h>
#include "../../examples/check.h"

struct Decoder {
    CUcontext context = nullptr;
    bool open() {
        if (cuCtxCreate(&context, nullptr, 0, 0) != CUDA_SUCCESS) return false; // BUG: cross-context-free, cross-context-handle
        size_t available, total;
        CHECK(cuMemGetInfo(&available, &total));
#ifdef FIXED
        CHECK(cuCtxPopCurrent(nullptr));
#endif
        return available > 0; // BUG: cross-context-free, cross-context-handle
    }
    ~Decoder() { if (context) CHECK(cuCtxDestroy(context)); }
};
int main() {
    cudaEvent_t tick;
    CHECK(cudaEventCreate(&tick));
    Decoder decoder;
    if (decoder.open()) CHECK(cudaEventRecord(tick, 0)); // BUG: cross-context-free, cross-context-handle
    CHECK(cudaEventDestroy(tick));
}
