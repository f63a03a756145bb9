#include "common.h"

int read_count(void); // always the same

int main()
{
    void *blocks[64];
    int first = read_count(), again = read_count();
    for (int i = 0; i < first; i++)
        CHECK(cudaMalloc(&blocks[i], 64));
    if (first == 1)
        for (int i = 0; i < again; i++)
            CHECK(cudaMemset(blocks[i], 0, 64));
    CHECK(cudaDeviceReset());
}
