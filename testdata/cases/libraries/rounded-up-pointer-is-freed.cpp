// An allocator rounds its block up to a boundary, and then frees the rounded address instead of the block's own.
// gpus: 1
#include <cuda.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != CUDA_SUCCESS) exit(1); } while (0)

struct Block { CUdeviceptr base, start; };
const CUdeviceptr BOUNDARY = 1 << 16;

static Block take(size_t bytes) {
    Block block;
    OK(cuMemAlloc(&block.base, bytes + BOUNDARY));
    block.start = (block.base + BOUNDARY - 1) & ~(BOUNDARY - 1);
    return block;
}

static void give(Block block) {
#ifdef FIXED
    OK(cuMemFree(block.base));
#else
    OK(cuMemFree(block.start)); // BUG: mismatched-free
#endif
}

int main() {
    CUcontext context;
    OK(cuInit(0));
    OK(cuDevicePrimaryCtxRetain(&context, 0));
    OK(cuCtxSetCurrent(context));
    Block a = take(1000), b = take(1000);
    give(a);
    give(b);
    OK(cuDevicePrimaryCtxRelease(0));
}
