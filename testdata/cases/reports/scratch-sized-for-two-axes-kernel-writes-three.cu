// The scratch size for a resampler adds up only the last two axes, but for a volume the kernel is launched over all three.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)

struct Tap {
    int index;
    float weight;
};

__global__ void build_taps(Tap* taps, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) taps[i] = Tap{i / 2, 0.5f};
}

static size_t scratch_bytes(const std::vector<int>& axes) {
#ifdef FIXED
    size_t entries = 0;
    for (int axis : axes) entries += axis;
#else
    size_t entries = axes[axes.size() - 1] + axes[axes.size() - 2]; // BUG: kernel-bad-access
#endif
    return entries * sizeof(Tap);
}

static void resample_volume(void* scratch, int depth, int height, int width) {
    int count = depth + height + width;
    build_taps<<<(count + 31) / 32, 32>>>(static_cast<Tap*>(scratch), count); // BUG: kernel-bad-access
    OK(cudaGetLastError());
}

int main() {
    std::vector<int> axes = {48, 32, 32};
    void* scratch;
    OK(cudaMalloc(&scratch, scratch_bytes(axes))); // BUG: kernel-bad-access
    resample_volume(scratch, axes[0], axes[1], axes[2]);
    Tap third;
    OK(cudaMemcpy(&third, static_cast<Tap*>(scratch) + 2, sizeof third, cudaMemcpyDeviceToHost));
    OK(cudaFree(scratch));
    return third.index == 1 ? 0 : 2;
}
