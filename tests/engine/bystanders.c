// MPI and the graphics libraries leave contexts and queued work as they are.
// RUN: %expect %s
#include "check.h"

#include <cuda.h>
#include <cuda_runtime.h>

int MPI_Allreduce(const void *in, void *out, int count, int type, int operation, int world);
int MPI_Barrier(int world);
int MPI_Abort(int world, int code);
void glutMainLoopEvent(void);
extern unsigned (*loaded_eglWaitClient)(void);

static float *download_sum(cudaStream_t stream)
{
    static float *host, *device;
    CHECK(cudaMallocHost((void **)&host, sizeof *host));
    CHECK(cudaMalloc((void **)&device, sizeof *device));
    CHECK(cudaMemcpyAsync(host, device, sizeof *host, cudaMemcpyDeviceToHost, stream));
    return host;
}

static void wrong_reduces_before_the_copy_ends(void)
{
    float total, *sum = download_sum(0);
    MPI_Barrier(0);
    MPI_Allreduce(sum, &total, 1, 0, 0, 0); // error: unsynchronized-access
}

static void right_reduces_after_a_wait(void)
{
    float total, *sum = download_sum(0);
    CHECK(cudaStreamSynchronize(0));
    MPI_Allreduce(sum, &total, 1, 0, 0, 0);
}

static void right_reduces_device_memory(void)
{
    float *sums;
    CHECK(cudaMalloc((void **)&sums, 64));
    MPI_Allreduce(sums, sums + 8, 8, 0, 0, 0);
    CHECK(cudaFree(sums));
}

static void right_abort_does_not_return(void)
{
    float *sums;
    CHECK(cudaMalloc((void **)&sums, 64));
    if (cudaMemset(sums, 0, 64) != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) {
        CHECK(cudaFree(sums));
        MPI_Abort(0, 1);
    }
    CHECK(cudaFree(sums));
}

static void wrong_graphics_make_no_context(void)
{
    CUdeviceptr frame;
    CHECK(cuInit(0));
    loaded_eglWaitClient();
    CHECK(cuMemAlloc(&frame, 64)); // error: no-current-context
    CHECK(cuMemFree(frame));
}

static void right_callbacks_may_wait(void)
{
    float *sum = download_sum(0);
    glutMainLoopEvent();
    printf("%f\n", *sum);
}
