#include "common.h"

// The tests of `lazy` agree, though the engine cannot tell.
int main(int, char **argv)
{
    int rounds = atoi(argv[1]), lazy = atoi(argv[2]);
    char *host, *device;
    CHECK(cudaMallocHost(&host, 64));
    CHECK(cudaMalloc(&device, 64));
    for (int round = 0; round < rounds; round++) {
        CHECK(cudaMemcpyAsync(device, host, 64, cudaMemcpyHostToDevice));
        if (lazy % 2 == 0)
            CHECK(cudaStreamSynchronize(0));
        if ((lazy & 1) == 0)
            host[0] = (char)round;
        if (lazy % 2 == 0 && round == 1)
            break;
    }
    CHECK(cudaFree(device));
    CHECK(cudaFreeHost(host));
}
