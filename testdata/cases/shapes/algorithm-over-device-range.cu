// A standard algorithm is run over a device_vector's raw storage.
#include <numeric>
#include <thrust/device_vector.h>
#include <vector>
#include "../../examples/check.h"

template <class T> T total(const T *values, size_t n) { return std::accumulate(values, values + n, T()); } // BUG: host-access-to-device
int main() {
    thrust::device_vector<int> counts(64);
    const int *raw = thrust::raw_pointer_cast(counts.data());
#ifdef FIXED
    std::vector<int> host(64);
    CHECK(cudaMemcpy(host.data(), raw, 64 * sizeof(int), cudaMemcpyDeviceToHost));
    raw = host.data();
#endif
    return total(raw, 64);
}
