// Static and dynamic shared memory together pass 48 KiB, and nothing reads the refused launch's error.
// gpus: 1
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
    __shared__ volatile int tile[10000];
    tile[threadIdx.x] = 7;
    __syncthreads();
    *out = tile[0];
}

int main(void)
{
    int *device, result = 0;
    CHECK(cudaMalloc(&device, 4));
#ifdef FIXED
    CHECK(cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, 20000));
#endif
    fill<<<1, 32, 20000>>>(device); // BUG: invalid-launch, unchecked-launch
#ifdef FIXED
    CHECK(cudaGetLastError());
#endif
    CHECK(cudaMemcpy(&result, device, 4, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(device));
    printf("%d\n", result);
    return 0;
}
