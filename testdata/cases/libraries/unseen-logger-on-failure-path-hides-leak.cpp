// A library function loses its stream when an allocation fails. The failure is passed to a logger that is defined elsewhere.
// gpus: 1
#include <cuda_runtime.h>

void journal(const char *text) __attribute__((weak));

static bool passed(cudaError_t status) {
    if (status == cudaSuccess) return true;
    journal(cudaGetErrorString(status));
    return false;
}

bool clear_scratch(size_t bytes) {
    cudaStream_t queue;
    void *scratch;
    if (!passed(cudaStreamCreate(&queue))) return false;
    if (!passed(cudaMalloc(&scratch, bytes))) {
#ifdef FIXED
        passed(cudaStreamDestroy(queue));
#endif
        return false; // BUG: leak
    }
    bool fine = passed(cudaMemsetAsync(scratch, 0, bytes, queue));
    fine &= passed(cudaFree(scratch));
    return passed(cudaStreamDestroy(queue)) && fine;
}

int main() {
    bool first = clear_scratch(64);
    return !(clear_scratch(128) && first);
}
