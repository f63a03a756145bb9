// An owner frees on the stream that it allocated on, while a side stream still reads the block.
#include <optional>
#include "../../examples/check.h"

__global__ void reduce(float *out, const float *in) { *out = in[0] + in[1]; }
class Scratch {
public:
    Scratch(size_t bytes, cudaStream_t s) : stream_(s) { CHECK(cudaMallocAsync(&data_, bytes, s)); }
    Scratch(const Scratch &) = delete;
    ~Scratch() { CHECK(cudaFreeAsync(data_, stream_)); } // BUG: unordered-free
    float *get() const { return data_; }
private:
    float *data_;
    cudaStream_t stream_;
};
static void order(cudaStream_t first, cudaStream_t then) {
    cudaEvent_t event;
    CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    CHECK(cudaEventRecord(event, first));
    CHECK(cudaStreamWaitEvent(then, event, 0));
    CHECK(cudaEventDestroy(event));
}
int main() {
    cudaStream_t streams[2];
    float *out;
    for (auto &s : streams) CHECK(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
    CHECK(cudaMalloc(&out, 4));
    for (int step = 0; step < 100; step++) {
        std::optional<Scratch> scratch(std::in_place, 8, streams[0]);
        CHECK(cudaMemsetAsync(scratch->get(), 0, 8, streams[0]));
        order(streams[0], streams[1]);
        reduce<<<1, 1, 0, streams[1]>>>(out, scratch->get());
        CHECK(cudaGetLastError());
#ifdef FIXED
        order(streams[1], streams[0]);
#endif
    }
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFree(out));
    for (auto s : streams) CHECK(cudaStreamDestroy(s));
}
