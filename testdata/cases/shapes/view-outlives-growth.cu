// A view keeps the old pointer of a buffer that has since grown.
#include <functional>
#include <vector>
#include "../../examples/check.h"

__global__ void bump(int *v) { v[threadIdx.x]++; }
struct Growable {
    int *data = nullptr;
    size_t capacity = 0;
    void ensure(size_t n) {
        if (n <= capacity) return;
        int *larger;
        CHECK(cudaMalloc(&larger, n * sizeof(int)));
        if (data) CHECK(cudaMemcpy(larger, data, capacity * sizeof(int), cudaMemcpyDeviceToDevice));
        CHECK(cudaFree(data));
        data = larger;
        capacity = n;
    }
    ~Growable() { CHECK(cudaFree(data)); }
};
int main() {
    Growable buffer;
    std::vector<std::function<void()>> jobs;
    for (size_t n : {32, 64}) {
        buffer.ensure(n);
#ifdef FIXED
        jobs.push_back([&buffer, n] { bump<<<1, n>>>(buffer.data); });
#else
        jobs.push_back([p = buffer.data, n] { bump<<<1, n>>>(p); }); // BUG: use-after-free
#endif
    }
    for (auto &job : jobs) job();
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
}
