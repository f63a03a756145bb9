#include <cuda_runtime.h>
#include <stdlib.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        if ((call) != cudaSuccess)                                                                 \
            abort();                                                                               \
    } while (0)

int main(void)
{
    void *data;
    CHECK(cudaMalloc(&data, 64));
    CHECK(cudaFree(data));
    CHECK(cudaFree(data));
    return 0;
}
