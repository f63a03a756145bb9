// A library's pinned buffer is freed with cudaFree, behind the flag that says whether the object owns it.
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

class HostSpan {
    float *first;
    bool owns;
    HostSpan(float *at, bool owner) : first(at), owns(owner) {}
public:
    static HostSpan *make(size_t count);
    ~HostSpan();
};

HostSpan *HostSpan::make(size_t count) {
    float *at;
    OK(cudaMallocHost(&at, count * sizeof *at));
    return new HostSpan(at, true);
}

HostSpan::~HostSpan() {
    if (!owns) return;
#ifdef FIXED
    OK(cudaFreeHost(first));
#else
    OK(cudaFree(first)); // BUG: mismatched-free
#endif
}
