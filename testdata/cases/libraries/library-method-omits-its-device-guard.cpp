// A library object belongs to one device, and every method but one selects it. That one makes its stream on the caller's device.
// gpus: 2
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

class OnDevice {
    int before;
public:
    explicit OnDevice(int device) { OK(cudaGetDevice(&before)); OK(cudaSetDevice(device)); }
    ~OnDevice() { OK(cudaSetDevice(before)); }
};

struct Lane {
    int device;
    cudaStream_t queue;
    cudaEvent_t done;
    void open(int which);
    void mark();
};

void Lane::open(int which) {
    device = which;
#ifdef FIXED
    OnDevice scope(device);
#endif
    OK(cudaStreamCreate(&queue)); // BUG: missing-device-guard
}

void Lane::mark() {
    OnDevice scope(device);
    OK(cudaEventCreate(&done));
    OK(cudaEventRecord(done, queue)); // BUG: missing-device-guard
    OK(cudaEventDestroy(done));
}
