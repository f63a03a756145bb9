// Mapped memory is allocated with CUDA directly but released through a portability layer, which frees only what it allocated. Every dump leaks.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <set>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)

constexpr int kParticles = 256;

namespace portable {
static std::set<void*> known;

bool host_free(void* pointer) {
    if (known.erase(pointer) == 0) return false;
    OK(cudaFreeHost(pointer));
    return true;
}
}

__global__ void export_positions(float* out, float time) { out[threadIdx.x] = time + threadIdx.x; }

static float dump(int step) {
    float *host, *device_view;
    OK(cudaHostAlloc(&host, kParticles * sizeof(float), cudaHostAllocMapped)); // BUG: leak
    OK(cudaHostGetDevicePointer(&device_view, host, 0));
    export_positions<<<1, kParticles>>>(device_view, float(step));
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    float first = host[0];
#ifdef FIXED
    OK(cudaFreeHost(host));
#else
    portable::host_free(host); // BUG: leak
#endif
    return first; // BUG: leak
}

int main() {
    float sum = 0;
    for (int step = 1; step <= 4; ++step) sum += dump(step);
    return sum == 10.0f ? 0 : 2;
}
