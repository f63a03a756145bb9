#include "common.h"
#include <vector>

int main()
{
    std::vector<float> h(16);
    CHECK(cudaHostRegister(h.data(), 64, 0));
    h.assign(16, 0.f);
    CHECK(cudaHostUnregister(h.data()));
}
