#include "common.h"
#include <memory>

int main()
{
    float *p;
    CHECK(cudaMalloc(&p, 64));
    {
        std::shared_ptr<void> g(nullptr, [&](void *) { CHECK(cudaFree(p)); });
    }
    p = 0;
    CHECK(cudaDeviceSynchronize());
}
