// Each lane keeps its device's number beside its stream; every method selects that device first, except the one that launches.
// gpus: 2
#include <cuda_runtime.h>
#include <cstdlib>
#include <vector>

static void need(cudaError_t e) { if (e != cudaSuccess) std::exit(1); }

__global__ void warm() {}

class Lanes {
public:
    explicit Lanes(const std::vector<int>& devices);
    void warm_all();
    ~Lanes();
private:
    struct Lane { int device; cudaStream_t queue; };
    std::vector<Lane> lanes_;
};

Lanes::Lanes(const std::vector<int>& devices) {
    for (int device : devices) {
        Lane lane{device, nullptr};
        need(cudaSetDevice(lane.device));
        need(cudaStreamCreate(&lane.queue));
        lanes_.push_back(lane);
    }
}

void Lanes::warm_all() {
    for (Lane& lane : lanes_) {
#ifdef FIXED
        need(cudaSetDevice(lane.device));
#endif
        warm<<<1, 1, 0, lane.queue>>>(); // BUG: missing-device-guard
        need(cudaGetLastError());
    }
}

Lanes::~Lanes() {
    for (Lane& lane : lanes_) {
        need(cudaSetDevice(lane.device));
        need(cudaStreamSynchronize(lane.queue));
        need(cudaStreamDestroy(lane.queue));
    }
}
