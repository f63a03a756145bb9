// A container's bulk insert sizes its grid from the range it is given, and an empty range makes that a launch of zero blocks.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)

__global__ void mark(const int* keys, size_t count, int* slots, int capacity) {
    size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
    if (i < count) slots[keys[i] % capacity] = 1;
}

class KeySet {
    static constexpr int kCapacity = 128, kBlock = 128;
    int* slots_ = nullptr;

public:
    KeySet() {
        OK(cudaMalloc(&slots_, kCapacity * sizeof(int)));
        OK(cudaMemset(slots_, 0, kCapacity * sizeof(int)));
    }
    ~KeySet() { OK(cudaFree(slots_)); }

    template <class Iterator>
    void insert(Iterator first, Iterator last) {
        size_t count = last - first;
#ifdef FIXED
        if (count == 0) return;
#endif
        unsigned blocks = (count + kBlock - 1) / kBlock;
        mark<<<blocks, kBlock>>>(first, count, slots_, kCapacity); // BUG: invalid-launch
        OK(cudaGetLastError()); // BUG: invalid-launch
    }
    bool holds(int key) const {
        int flag = 0;
        OK(cudaMemcpy(&flag, slots_ + key % kCapacity, sizeof flag, cudaMemcpyDeviceToHost));
        return flag != 0;
    }
};

int main() {
    const int host_keys[5] = {3, 9, 27, 81, 100}, partition_starts[4] = {0, 2, 2, 5};
    int* keys;
    OK(cudaMalloc(&keys, sizeof host_keys));
    OK(cudaMemcpy(keys, host_keys, sizeof host_keys, cudaMemcpyHostToDevice));
    KeySet set;
    for (int p = 0; p < 3; ++p) set.insert(keys + partition_starts[p], keys + partition_starts[p + 1]);
    bool good = set.holds(81) && !set.holds(4);
    OK(cudaFree(keys));
    return good ? 0 : 2;
}
