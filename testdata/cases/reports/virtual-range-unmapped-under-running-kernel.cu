// A region can be put to sleep by unmapping its pages. The step that precedes it only queues its kernel, and cuMemUnmap does not wait for that.
// gpus: 1
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)
#define CU(call) do { CUresult r_ = (call); if (r_ != CUDA_SUCCESS) { \
    std::fprintf(stderr, "driver error %d\n", int(r_)); std::exit(1); } } while (0)

__global__ void busy() {
    for (int i = 0; i < 200; ++i) __nanosleep(500000);
}

__global__ void step(int* cache, int* out) {
    cache[threadIdx.x] = 9;
    __syncthreads();
    if (threadIdx.x == 0) *out = cache[1];
}

class Region {
    CUmemAllocationProp kind_ = {};
    CUmemGenericAllocationHandle pages_ = 0;
    CUdeviceptr address_ = 0;
    size_t size_ = 0;

public:
    Region() {
        kind_.type = CU_MEM_ALLOCATION_TYPE_PINNED;
        kind_.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
        CU(cuMemGetAllocationGranularity(&size_, &kind_, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
        CU(cuMemAddressReserve(&address_, size_, 0, 0, 0));
    }
    ~Region() { CU(cuMemAddressFree(address_, size_)); }
    int* data() const { return reinterpret_cast<int*>(address_); }
    void wake() {
        CUmemAccessDesc access = {kind_.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
        CU(cuMemCreate(&pages_, size_, &kind_, 0));
        CU(cuMemMap(address_, size_, 0, pages_, 0));
        CU(cuMemSetAccess(address_, size_, &access, 1));
    }
    void sleep() {
#ifdef FIXED
        CU(cuCtxSynchronize());
#endif
        CU(cuMemUnmap(address_, size_)); // BUG: stream-race
        CU(cuMemRelease(pages_));
    }
};

static void submit(Region& region, int* out, cudaStream_t stream) {
    busy<<<1, 1, 0, stream>>>();
    OK(cudaGetLastError());
    step<<<1, 64, 0, stream>>>(region.data(), out); // BUG: stream-race
    OK(cudaGetLastError());
}

int main() {
    cudaStream_t stream;
    int *out, seen = 0;
    OK(cudaSetDevice(0));
    OK(cudaStreamCreate(&stream));
    OK(cudaMalloc(&out, sizeof(int)));
    Region region;
    region.wake();
    submit(region, out, stream);
    region.sleep();
    OK(cudaStreamSynchronize(stream));
    OK(cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost));
    OK(cudaFree(out));
    OK(cudaStreamDestroy(stream));
    return seen == 9 ? 0 : 2;
}
