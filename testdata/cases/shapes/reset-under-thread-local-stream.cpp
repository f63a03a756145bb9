// A recovery routine resets the device, and the cached per-thread stream is used again.
#include <cuda_runtime.h>
#include "../../examples/check.h"

static thread_local cudaStream_t cached;
static cudaStream_t own_stream() {
    if (!cached) CHECK(cudaStreamCreate(&cached));
    return cached;
}
static void recover() {
    CHECK(cudaDeviceReset()); // BUG: destroyed-context
#ifdef FIXED
    cached = nullptr;
#endif
}
int main() {
    for (int attempt = 0; attempt < 2; attempt++) {
        CHECK(cudaStreamSynchronize(own_stream())); // BUG: destroyed-context
        recover();
    }
}
