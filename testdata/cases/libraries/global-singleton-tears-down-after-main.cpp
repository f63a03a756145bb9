// A library's global object gets its CUDA resources in a later call, so its destructor runs after the runtime has unloaded.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdlib>

static void need(cudaError_t e) { if (e != cudaSuccess) std::_Exit(1); }

class Accelerator {
public:
    static Accelerator& get() { return only_; }
    void attach(int device);
#ifndef FIXED
    ~Accelerator() { if (scratch_) need(cudaFree(scratch_)); } // BUG: call-at-exit
#endif
private:
    static Accelerator only_;
    void* scratch_ = nullptr;
};

Accelerator Accelerator::only_; // BUG: call-at-exit

void Accelerator::attach(int device) {
    if (scratch_) return;
    need(cudaSetDevice(device));
    need(cudaMalloc(&scratch_, 256));
}
