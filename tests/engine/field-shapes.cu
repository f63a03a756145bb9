// Correct shapes from real projects that once drew a false finding.
// RUN: %expect %s
#include "check.h"

#include <cuda.h>
#include <pthread.h>
#include <typeinfo>
#include <vector>

__global__ void fill(float *v) { v[threadIdx.x] = 1; }

const dim3 window(512, 512);

static void right_size_from_constant_object()
{
    float *image;
    CHECK(cudaMalloc(&image, window.x * window.y * sizeof(float)));
    fill<<<1, 1>>>(image);
    CHECK(cudaGetLastError());
    CHECK(cudaFree(image));
}

template <class Real> static void clear()
{
    Real *values;
    CHECK(cudaMalloc(&values, 16 * sizeof(Real)));
    if (typeid(Real) == typeid(double))
        CHECK(cudaMemset(values, 0, 16 * sizeof(double)));
    CHECK(cudaFree(values));
}

static void right_branch_on_type()
{
    clear<float>();
}

static void right_two_counts_that_agree()
{
    int width = rand(), count = width == 1 ? 2 : width;
    std::vector<float *> blocks(count);
    for (int i = 0; i < count; i++)
        CHECK(cudaMalloc(&blocks[i], 64));
    for (int i = 0; i < width; i++)
        CHECK(cudaMemset(blocks[i], 0, 64));
    CHECK(cudaDeviceReset());
}

static int *results;

static void *report(void *)
{
    printf("%d\n", results[0]);
    return nullptr;
}

static void hand_over(void *)
{
    pthread_t reporter;
    pthread_create(&reporter, nullptr, report, nullptr);
}

static void right_callback_starts_the_reader()
{
    static int *device;
    static cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMalloc(&device, 64));
    CHECK(cudaMallocHost(&results, 64));
    CHECK(cudaMemcpyAsync(results, device, 64, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaLaunchHostFunc(stream, hand_over, nullptr));
    CHECK(cudaStreamSynchronize(stream));
}

static void make_scratch()
{
    void *scratch;
    CHECK(cudaMalloc(&scratch, 64));
}

static void right_reset_reclaims_unless_aborted()
{
    make_scratch();
    CHECK(cudaDeviceSynchronize());
    if (rand() % 2)
        exit(1);
    CHECK(cudaDeviceReset());
}

__global__ void scale(float *v, int count)
{
    if (threadIdx.x < count)
        v[threadIdx.x] *= 2;
}

static void right_no_elements_no_memory()
{
    scale<<<1, 32>>>(nullptr, 0);
    CHECK(cudaGetLastError());
}
