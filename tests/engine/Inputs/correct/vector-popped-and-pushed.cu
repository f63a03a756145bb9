#include "common.h"
#include <vector>

int main()
{
    std::vector<int> h(1);
    CHECK(cudaHostRegister(h.data(), 4, 0));
    h.pop_back();
    h.push_back(1);
    CHECK(cudaHostUnregister(h.data()));
}
