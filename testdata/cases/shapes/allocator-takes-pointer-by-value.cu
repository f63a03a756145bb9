// A template helper allocates into its own copy of the pointer.
#include <vector>
#include "../../examples/check.h"

#ifdef FIXED
template <class T> void to_device(T *&device, const std::vector<T> &host) {
#else
template <class T> void to_device(T *device, const std::vector<T> &host) { // BUG: leak, null-device-pointer
#endif
    CHECK(cudaMalloc(&device, host.size() * sizeof(T))); // BUG: leak
    CHECK(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
}
struct Particles { float *mass{}; int count{}; };
__global__ void halve(Particles p) {
    int i = threadIdx.x;
    if (i < p.count) p.mass[i] /= 2;
}
int main() {
    std::vector<float> mass(32, 1.f);
    Particles particles;
    particles.count = 32;
    to_device(particles.mass, mass);
    halve<<<1, 32>>>(particles); // BUG: null-device-pointer
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(mass.data(), particles.mass, 32 * sizeof(float), cudaMemcpyDeviceToHost)); // BUG: null-device-pointer
    CHECK(cudaFree(particles.mass));
}
