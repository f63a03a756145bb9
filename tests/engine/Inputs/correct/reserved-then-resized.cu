#include "common.h"
#include <vector>

struct B {
    float *p = 0;

    ~B()
    {
        CHECK(cudaFree(p));
    }
};

int main()
{
    std::vector<B> v;
    v.reserve(4);
    v.resize(1);
    CHECK(cudaMalloc(&v[0].p, 64));
    v.emplace_back();
    CHECK(cudaMemset(v[0].p, 0, 64));
}
