// cudaDeviceEnablePeerAccess does not open stream-ordered memory; cudaMemPoolSetAccess does.
// gpus: 2
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                               \
    do {                                                          \
        int status_ = (int)(call);                                \
        if (status_ != 0) {                                       \
            fprintf(stderr, "line %d: %d\n", __LINE__, status_);  \
            exit(1);                                              \
        }                                                         \
    } while (0)

__global__ void fill(int *out)
{
    *out = 7;
}

int main(void)
{
    int count;
    CHECK(cudaGetDeviceCount(&count));
    if (count < 2)
        return 0;
    int *values;
    CHECK(cudaSetDevice(1));
#ifdef FIXED
    cudaMemPool_t pool;
    cudaMemAccessDesc access = {{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtReadWrite};
    CHECK(cudaDeviceGetDefaultMemPool(&pool, 1));
    CHECK(cudaMemPoolSetAccess(pool, &access, 1));
#endif
    CHECK(cudaMallocAsync((void **)&values, 64, 0));
    CHECK(cudaStreamSynchronize(0));
    CHECK(cudaSetDevice(0));
    CHECK(cudaDeviceEnablePeerAccess(1, 0));
    fill<<<1, 1>>>(values); // BUG: cross-device-access
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFree(values));
    return 0;
}
