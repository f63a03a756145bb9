#include "common.h"

int main(int, char **argv)
{
    int tiles = atoi(argv[1]); // at least three
    char *host, *device;
    CHECK(cudaMallocHost(&host, 64));
    CHECK(cudaMalloc(&device, 64));
    CHECK(cudaMemcpyAsync(device, host, 64, cudaMemcpyHostToDevice));
    for (int i = 0; i < tiles; i++)
        if (i >= 2 && i == tiles - 1)
            CHECK(cudaStreamSynchronize(0));
    host[0] = 1;
    CHECK(cudaFree(device));
    CHECK(cudaFreeHost(host));
}
