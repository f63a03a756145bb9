// A library's guard creates its context on first use, which pushes it, then pushes it again and pops once; the caller keeps the extra.
// gpus: 1
#include <cuda.h>
#include <cstdlib>

static void need(CUresult r) { if (r != CUDA_SUCCESS) std::abort(); }

static CUcontext shared;

struct Inside {
    Inside() {
        if (!shared) {
            need(cuInit(0));
            need(cuCtxCreate(&shared, nullptr, 0, 0)); // BUG: unbalanced-context
#ifdef FIXED
            need(cuCtxPopCurrent(nullptr));
#endif
        }
        need(cuCtxPushCurrent(shared)); // BUG: unbalanced-context
    }
    ~Inside() { need(cuCtxPopCurrent(nullptr)); }
};

CUdeviceptr block_new(size_t bytes) {
    Inside inside;
    CUdeviceptr block;
    need(cuMemAlloc(&block, bytes));
    return block; // BUG: unbalanced-context
}

void block_delete(CUdeviceptr block) {
    Inside inside;
    need(cuMemFree(block));
}
