// A launcher raises a kernel's dynamic shared memory limit behind one static flag, so the limit is never raised on the second device.
// gpus: 2
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)

template <int Tile>
__global__ void tiled(int* out) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = Tile;
    __syncthreads();
    if (threadIdx.x == 0) *out = tile[1];
}

template <int Tile>
void launch_tiled(int* out) {
    constexpr int bytes = Tile * Tile * sizeof(int);
    int slot = 0;
#ifdef FIXED
    OK(cudaGetDevice(&slot));
#endif
    static bool raised[16] = {};
    if (!raised[slot]) {
        OK(cudaFuncSetAttribute(tiled<Tile>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)); // BUG: invalid-launch
        raised[slot] = true;
    }
    tiled<Tile><<<1, 64, bytes>>>(out); // BUG: invalid-launch
    OK(cudaGetLastError()); // BUG: invalid-launch
}

int main() {
    int devices = 0;
    OK(cudaGetDeviceCount(&devices));
    if (devices < 2) return 0;
    int wrong = 0;
    for (int device = 0; device < 2; ++device) {
        OK(cudaSetDevice(device));
        int *out, seen = 0;
        OK(cudaMalloc(&out, sizeof(int)));
        launch_tiled<128>(out);
        OK(cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost));
        OK(cudaFree(out));
        wrong += seen != 128;
    }
    return wrong ? 2 : 0;
}
