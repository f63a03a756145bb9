#include "common.h"
#include <map>

int main()
{
    std::map<int, float *> m;
    float *a, *b;
    CHECK(cudaMalloc(&a, 4096));
    CHECK(cudaMalloc(&b, 1024));
    m[4096] = a;
    m[1024] = b;
    CHECK(cudaFree(m.begin()->second));
    m.erase(m.begin());
    CHECK(cudaMemset(a, 0, 4096));
    CHECK(cudaFree(a));
}
