// The timing events are all created up front, on device 0, and recorded on each device's stream.
#include "../../examples/check.h"

constexpr int kMaxGpus = 8;
struct Plan { cudaStream_t stream; cudaEvent_t done; };
int main() {
    Plan plans[kMaxGpus];
    int gpus;
    CHECK(cudaGetDeviceCount(&gpus));
    if (gpus > kMaxGpus) gpus = kMaxGpus;
    for (int i = 0; i < gpus; i++) {
#ifdef FIXED
        CHECK(cudaSetDevice(i));
#endif
        CHECK(cudaEventCreate(&plans[i].done));
    }
    for (int i = 0; i < gpus; i++) {
        CHECK(cudaSetDevice(i));
        CHECK(cudaStreamCreate(&plans[i].stream));
        CHECK(cudaEventRecord(plans[i].done, plans[i].stream)); // BUG: cross-context-handle
    }
    for (int i = 0; i < gpus; i++) {
        CHECK(cudaSetDevice(i));
        CHECK(cudaEventDestroy(plans[i].done));
        CHECK(cudaStreamDestroy(plans[i].stream));
    }
}
