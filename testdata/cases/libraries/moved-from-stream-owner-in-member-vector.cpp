// A stream owner's move constructor leaves the source armed, so each stream is destroyed as it enters a library's vector.
// gpus: 1
#include <vector>
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Queue {
    cudaStream_t stream;
    Queue() { OK(cudaStreamCreate(&stream)); }
    Queue(Queue &&other) noexcept : stream(other.stream) {
#ifdef FIXED
        other.stream = nullptr;
#endif
    }
    ~Queue() { if (stream) OK(cudaStreamDestroy(stream)); } // BUG: double-free
};

struct Team {
    std::vector<Queue> queues;
    void open(int size);
    void drain();
};

void Team::open(int size) {
    for (int i = 0; i < size; i++) queues.push_back(Queue()); // BUG: double-free
}

void Team::drain() {
    for (Queue &queue : queues) OK(cudaStreamSynchronize(queue.stream)); // BUG: double-free
}
