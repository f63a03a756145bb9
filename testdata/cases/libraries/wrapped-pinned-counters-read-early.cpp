// Pinned counters come from an out-parameter wrapper; a library method queues their download, of unknown length, and reads them at once.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdlib>

static void need(cudaError_t e) { if (e != cudaSuccess) std::exit(1); }
static void lock_pages(void** where, size_t bytes) { need(cudaMallocHost(where, bytes)); }
template <class T> static T* locked(int n) { void* raw; lock_pages(&raw, n * sizeof(T)); return static_cast<T*>(raw); }

struct Census {
    explicit Census(int bands);
    ~Census();
    int total();
    int bands, *seen, *live;
    cudaStream_t queue;
};

Census::Census(int n) : bands(n), seen(locked<int>(n)) {
    need(cudaStreamCreate(&queue));
    need(cudaMalloc(&live, n * sizeof(int)));
    need(cudaMemsetAsync(live, 1, n * sizeof(int), queue));
}

Census::~Census() {
    need(cudaFree(live));
    need(cudaFreeHost(seen));
    need(cudaStreamDestroy(queue));
}

int Census::total() {
    need(cudaMemcpyAsync(seen, live, bands * sizeof(int), cudaMemcpyDeviceToHost, queue)); // BUG: unsynchronized-access
#ifdef FIXED
    need(cudaStreamSynchronize(queue));
#endif
    int sum = 0;
    for (int band = 1; band < bands; band++) sum += seen[band] & 1; // BUG: unsynchronized-access
    return sum;
}
