#include "common.h"
#include <set>

int main()
{
    std::set<int> s{0, 1, 1};
    float *p[2];
    for (int i = 0; i < 2; i++)
        CHECK(cudaMalloc(&p[i], 64));
    for (int i : s)
        CHECK(cudaFree(p[i]));
}
