// A global smart pointer is built before CUDA starts, so its deleter runs after CUDA unloads.
#include <cuda_runtime.h>
#include <memory>
#include <unordered_map>
#include "../../examples/check.h"

struct Free { void operator()(void *p) const { CHECK(cudaFree(p)); } }; // BUG: call-at-exit
static std::unordered_map<int, std::unique_ptr<void, Free>> tables;
static void *table_for(int size) {
    auto &slot = tables[size];
    if (!slot) {
        void *p;
        CHECK(cudaMalloc(&p, size));
        slot.reset(p);
    }
    return slot.get();
}
int main() {
    CHECK(cudaMemset(table_for(256), 0, 256));
#ifdef FIXED
    tables.clear();
#endif
}
