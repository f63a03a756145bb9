// Entry points with no visible caller start in an unknown context.
// RUN: %expect %s
// RUN: %expect %s --target=legacy
#include "check.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

struct plan {
    float *staging, *coefficients;
};

static void *workspace;

void plan_open(struct plan *plan)
{
    CHECK(cudaMallocHost((void **)&plan->staging, 256));
    CHECK(cudaMalloc((void **)&plan->coefficients, 256));
    CHECK(cudaMalloc(&workspace, 256));
}

void plan_clear(void)
{
    CHECK(cudaMemset(workspace, 0, 256)); // legacy note: cross-thread-use
}

float plan_first(const struct plan *plan)
{
    CHECK(cudaDeviceSynchronize());
    return plan->coefficients[0]; // error: host-access-to-device
}

void plan_close(struct plan *plan)
{
    CHECK(cudaFree(plan->staging)); // error: mismatched-free
    CHECK(cudaFree(plan->coefficients));
}

void release_pair(void *first, void *second)
{
    CHECK(cudaFree(first));
    CHECK(cudaFree(second));
    CHECK(cudaFree(first)); // error: double-free
}

int scratch_sum(size_t size, int *sum)
{
    CUdeviceptr scratch;
    if (cuMemAlloc(&scratch, size))
        return -1;
    if (!sum)
        return -1; // warning: leak
    CHECK(cuMemcpyDtoH(sum, scratch, sizeof *sum));
    return cuMemFree(scratch);
}

int read_back(const int *device, cudaStream_t stream)
{
    int *pinned, value;
    CHECK(cudaMallocHost((void **)&pinned, sizeof value));
    CHECK(cudaMemcpyAsync(pinned, device, sizeof value, cudaMemcpyDeviceToHost, stream));
    value = *pinned; // error: unsynchronized-access
    CHECK(cudaFreeHost(pinned));
    return value;
}

void enter(CUcontext context)
{
    CHECK(cuCtxPushCurrent(context));
}

void leave(void)
{
    CHECK(cuCtxPopCurrent(NULL));
}

void close_device(CUdevice device)
{
    CHECK(cuDevicePrimaryCtxRelease(device));
}
