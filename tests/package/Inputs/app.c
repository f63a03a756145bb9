#include "release.h"

int main(void)
{
    void *buffer;
    if (cudaMalloc(&buffer, 64) != cudaSuccess)
        return 1;
    return release(buffer);
}
