#include "common.h"
#include <vector>

int main()
{
    std::vector<float> h(16);
    CHECK(cudaHostRegister(h.data(), 64, 0));
    h.clear();
    h.resize(16);
    CHECK(cudaHostUnregister(h.data()));
}
