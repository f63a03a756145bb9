#include "common.h"
#include <functional>

int main()
{
    float *p;
    CHECK(cudaMalloc(&p, 64));
    std::function<void(void *)> a;
    std::function<void(float *)> b = a;
    if (b)
        CHECK(cudaFree(p));
    CHECK(cudaMemset(p, 0, 4));
    CHECK(cudaFree(p));
}
