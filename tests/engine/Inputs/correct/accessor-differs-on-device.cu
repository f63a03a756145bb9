#include "common.h"

struct Mirror {
    int *host, *device;
    __host__ __device__ int &at(int i) const
    {
#ifdef __CUDA_ARCH__
        return device[i];
#else
        return host[i];
#endif
    }
};

__global__ void clear(Mirror mirror)
{
    mirror.at(threadIdx.x) = 0;
}

int main()
{
    int values[32];
    Mirror mirror = {values, nullptr};
    CHECK(cudaMalloc(&mirror.device, sizeof values));
    clear<<<1, 32>>>(mirror);
    CHECK(cudaGetLastError());
    CHECK(cudaFree(mirror.device));
}
