// A caching allocator hands blocks out again, and frees each exactly once at the end.
#include <cuda_runtime.h>
#include <map>
#include <memory>
#include <unordered_map>
#include "../../examples/check.h"

class Cache {
public:
    void *take(size_t bytes) {
        void *block;
        auto found = spare_.lower_bound(bytes);
        if (found != spare_.end()) {
            block = found->second;
            bytes = found->first;
            spare_.erase(found);
        } else if (cudaMalloc(&block, bytes) != cudaSuccess) {
            cudaGetLastError();
            trim();
            CHECK(cudaMalloc(&block, bytes));
        }
        live_[block] = bytes;
        return block;
    }
    void give(void *block) {
        spare_.emplace(live_.at(block), block);
        live_.erase(block);
    }
    void trim() {
        for (auto &[bytes, block] : spare_) CHECK(cudaFree(block));
        spare_.clear();
    }
    ~Cache() { trim(); }
private:
    std::multimap<size_t, void *> spare_;
    std::unordered_map<void *, size_t> live_;
};
int main() {
    Cache cache;
    for (size_t bytes : {512, 256, 1024}) {
        std::shared_ptr<void> block(cache.take(bytes), [&](void *p) { cache.give(p); });
        CHECK(cudaMemset(block.get(), 0, bytes));
    }
}
