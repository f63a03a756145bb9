// Staging blocks wait in a queue until their events have passed, and are then reused.
#include <cuda_runtime.h>
#include <deque>
#include "../../examples/check.h"

struct Slot { char *host; cudaEvent_t done; };
static std::deque<Slot> busy;
static Slot obtain() {
    if (!busy.empty()) {
        cudaError_t s = cudaEventQuery(busy.front().done);
        if (s == cudaSuccess) { Slot slot = busy.front(); busy.pop_front(); return slot; }
        if (s != cudaErrorNotReady) CHECK(s);
    }
    Slot slot;
    CHECK(cudaMallocHost(&slot.host, 64));
    CHECK(cudaEventCreate(&slot.done));
    return slot;
}
int main(int argc, char **) {
    char *device;
    CHECK(cudaMalloc(&device, 64));
    for (int i = 0; i < 10 * argc; i++) {
        Slot slot = obtain();
        memset(slot.host, i, 64);
        CHECK(cudaMemcpyAsync(device, slot.host, 64, cudaMemcpyHostToDevice));
        CHECK(cudaEventRecord(slot.done));
        busy.push_back(slot);
    }
    CHECK(cudaDeviceSynchronize());
    for (Slot &s : busy) { CHECK(cudaFreeHost(s.host)); CHECK(cudaEventDestroy(s.done)); }
    CHECK(cudaFree(device));
}
