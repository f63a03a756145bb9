#include "common.h"
#include <vector>
#include <numeric>

int main()
{
    std::vector<int> v{64, 16, 32}, o(4);
    std::partial_sum(v.data(), v.data() + 3, o.data() + 1);
    float *p;
    CHECK(cudaMalloc(&p, o[3]));
    CHECK(cudaMemset(p, 0, 64));
    CHECK(cudaFree(p));
}
