#include "common.h"
#include <vector>

int main()
{
    std::vector<float> h(16), o(16);
    CHECK(cudaHostRegister(h.data(), 64, 0));
    h = o;
    CHECK(cudaHostUnregister(h.data()));
}
