// A vector is registered and then grows, which frees the registered block.
#include <cuda_runtime.h>
#include <vector>
#include "../../examples/check.h"

int main() {
    std::vector<float> samples(1024);
#ifdef FIXED
    samples.resize(4096);
#endif
    CHECK(cudaHostRegister(samples.data(), samples.size() * sizeof(float), 0));
#ifndef FIXED
    samples.resize(4096); // BUG: host-registration
#endif
    CHECK(cudaHostUnregister(samples.data())); // BUG: host-registration
}
