// A library class allocates three members in a set-up method, and its destructor releases two; no code anywhere releases the third.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdlib>

static void need(cudaError_t e) { if (e != cudaSuccess) std::abort(); }

class Tally {
public:
    void configure(size_t bins);
    void clear();
    ~Tally();
private:
    size_t bins_ = 0;
    int *counts_ = nullptr, *edges_ = nullptr, *spill_ = nullptr;
};

void Tally::configure(size_t bins) {
    if (bins_) return;
    bins_ = bins;
    need(cudaMalloc(&counts_, bins * sizeof(int)));
    need(cudaMalloc(&edges_, bins * sizeof(int)));
    need(cudaMalloc(&spill_, sizeof(int))); // BUG: leak
}

void Tally::clear() {
    need(cudaMemset(counts_, 0, bins_ * sizeof(int)));
    need(cudaMemset(spill_, 0, sizeof(int)));
}

Tally::~Tally() {
    need(cudaFree(counts_));
    need(cudaFree(edges_));
#ifdef FIXED
    need(cudaFree(spill_));
#endif
} // BUG: leak
