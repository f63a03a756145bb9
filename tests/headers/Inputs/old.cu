// A program of the CUDA 4 era.
#include <cuda.h>

texture<float, 1, cudaReadModeElementType> table;

__global__ void look_up(float *out)
{
    *out = tex1Dfetch(table, threadIdx.x);
}

int prepare(CUcontext *context, float *values, cudaDeviceProp *device)
{
    table.filterMode = cudaFilterModePoint;
    return cuCtxCreate(context, 0, 0) || cudaBindTexture(0, table, values, device->memoryClockRate) ||
           cudaMemPrefetchAsync(values, 4, 0) || cudaThreadSynchronize() || cudaThreadExit();
}
