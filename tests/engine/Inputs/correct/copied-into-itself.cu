#include "common.h"
#include <vector>

struct N {
    std::vector<N> k;
    float *d;
};

int main()
{
    N n;
    n.k.resize(1);
    n.k[0] = n;
    n.k.push_back(n);
    n = n.k[1];
    CHECK(cudaDeviceSynchronize());
}
