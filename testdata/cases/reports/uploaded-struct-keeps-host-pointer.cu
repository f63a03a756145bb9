// A descriptor is copied to the device with its data member still pointing into a host vector, and the kernel follows that pointer.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)

struct Series {
    const float* samples;
    unsigned length;
};

__global__ void total(const Series* series, float* out) {
    float sum = 0;
    for (unsigned i = 0; i < series->length; ++i) sum += series->samples[i];
    *out = sum;
}

template <class T>
T* to_device(const T* host, size_t count) {
    T* device;
    OK(cudaMalloc(&device, count * sizeof(T)));
    OK(cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice)); // BUG: host-pointer-on-device
    return device;
}

int main() {
    std::vector<float> samples(4, 1.5f);
    Series series = {samples.data(), unsigned(samples.size())}; // BUG: host-pointer-on-device
    float* device_samples = nullptr;
#ifdef FIXED
    device_samples = to_device(samples.data(), samples.size());
    series.samples = device_samples;
#endif
    Series* device_series = to_device(&series, 1); // BUG: host-pointer-on-device
    float *out, seen = 0;
    OK(cudaMalloc(&out, sizeof(float)));
    total<<<1, 1>>>(device_series, out); // BUG: host-pointer-on-device
    OK(cudaGetLastError());
    OK(cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost));
    OK(cudaFree(out));
    OK(cudaFree(device_series));
    OK(cudaFree(device_samples));
    return seen == 6.0f ? 0 : 2;
}
