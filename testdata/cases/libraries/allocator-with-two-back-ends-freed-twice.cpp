// A block is freed twice. The allocator asks a function defined elsewhere, on each call, which of two back ends to use.
// known-miss: the paths on which the setting changes between calls disagree
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

long read_setting(const char *name) __attribute__((weak));

void *pool_take(size_t bytes) __attribute__((weak));
static int pool_returns;

static bool use_pool() { return read_setting && read_setting("pool") > 0; }

static void *take(size_t bytes) {
    void *block;
    if (use_pool()) block = pool_take(bytes);
    else OK(cudaMalloc(&block, bytes));
    return block;
}

static void give(void *block) {
    if (use_pool()) pool_returns++;
    else OK(cudaFree(block)); // BUG: double-free
}

int main() {
    void *block = take(256);
    give(block);
#ifndef FIXED
    give(block); // BUG: double-free
#endif
}
