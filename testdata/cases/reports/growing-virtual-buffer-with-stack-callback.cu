// A virtual range grows while work is queued on its first part, one launch spans both mappings, and a callback gets stack data whose owner waits for it.
// gpus: 1
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)
#define CU(call) do { CUresult r_ = (call); if (r_ != CUDA_SUCCESS) { \
    std::fprintf(stderr, "driver error %d\n", int(r_)); std::exit(1); } } while (0)

__global__ void fill(int* values, size_t count, int with) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) values[i] = with;
}

class GrowingRange {
    CUmemAllocationProp kind_ = {};
    CUdeviceptr base_ = 0;
    size_t page_ = 0, mapped_ = 0;

public:
    GrowingRange() {
        kind_.type = CU_MEM_ALLOCATION_TYPE_PINNED;
        kind_.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
        CU(cuMemGetAllocationGranularity(&page_, &kind_, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
        CU(cuMemAddressReserve(&base_, 8 * page_, 0, 0, 0));
    }
    ~GrowingRange() {
        for (size_t at = 0; at < mapped_; at += page_) CU(cuMemUnmap(base_ + at, page_));
        CU(cuMemAddressFree(base_, 8 * page_));
    }
    void grow() {
        CUmemGenericAllocationHandle pages;
        CUmemAccessDesc access = {kind_.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
        CU(cuMemCreate(&pages, page_, &kind_, 0));
        CU(cuMemMap(base_ + mapped_, page_, 0, pages, 0));
        CU(cuMemRelease(pages));
        CU(cuMemSetAccess(base_ + mapped_, page_, &access, 1));
        mapped_ += page_;
    }
    int* data() const { return reinterpret_cast<int*>(base_); }
    size_t count() const { return mapped_ / sizeof(int); }
};

struct Probe {
    const int* pinned;
    int seen;
};

static int peek(const int* device, int* pinned, cudaStream_t stream) {
    Probe probe = {pinned, 0};
    OK(cudaMemcpyAsync(pinned, device, 2 * sizeof(int), cudaMemcpyDeviceToHost, stream));
    OK(cudaLaunchHostFunc(stream, [](void* data) {
        Probe* p = static_cast<Probe*>(data);
        p->seen = p->pinned[0] + p->pinned[1];
    }, &probe));
    OK(cudaStreamSynchronize(stream));
    return probe.seen;
}

int main() {
    cudaStream_t stream;
    int* pinned;
    OK(cudaSetDevice(0));
    OK(cudaStreamCreate(&stream));
    OK(cudaMallocHost(&pinned, 2 * sizeof(int)));
    GrowingRange buffer;
    for (int round = 1; round <= 2; ++round) {
        buffer.grow();
        fill<<<64, 256, 0, stream>>>(buffer.data(), buffer.count(), round);
        OK(cudaGetLastError());
    }
    int across_the_seam = peek(buffer.data() + buffer.count() / 2 - 1, pinned, stream);
    OK(cudaFreeHost(pinned));
    OK(cudaStreamDestroy(stream));
    return across_the_seam == 4 ? 0 : 2;
}
