// A library reads, on the host, a block from an abstract allocator. Its one implementation gives device memory.
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Source {
    virtual void *take(size_t bytes) = 0;
    virtual void give(void *block) = 0;
};

struct DeviceSource : Source {
    void *take(size_t bytes) override;
    void give(void *block) override;
};
void *DeviceSource::take(size_t bytes) { void *block; OK(cudaMalloc(&block, bytes)); return block; }
void DeviceSource::give(void *block) { OK(cudaFree(block)); }

float first_zero(Source *source) {
    float *row = (float *)source->take(64), value;
    OK(cudaMemset(row, 0, 64));
#ifdef FIXED
    OK(cudaMemcpy(&value, row, sizeof value, cudaMemcpyDeviceToHost));
#else
    value = row[0]; // BUG: host-access-to-device
#endif
    source->give(row);
    return value;
}
