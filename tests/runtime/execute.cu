// Kernels give a GPU's results. Each function is a way of scheduling or of reaching memory.
// REQUIRES: nvcc
// RUN: nvcc -g -arch=sm_80 -rdc=true %s -o %t
// RUN: %run --timeout=120 -- %t | FileCheck %s --implicit-check-not='{{FAILED|warning|error|executed}}'
// RUN: env CUDAVET_NO_AVX2=1 %run --timeout=120 -- %t | FileCheck %s --implicit-check-not='{{FAILED|warning|error|executed}}'
// CHECK: thread 3 says  2.50 hi ff -7
// CHECK: all done
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda_pipeline.h>

#define EXPECT(condition) (void)((condition) || printf("FAILED at line %d\n", __LINE__))

__managed__ int results[4096], flag;
__constant__ int weights[3] = {2, 3, 5};
__device__ int lock, total;

static void finish()
{
    EXPECT(cudaGetLastError() == cudaSuccess);
    EXPECT(cudaDeviceSynchronize() == cudaSuccess);
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ int weigh(int n) { return weights[n % 3]; }
__device__ int (*const functions[])(int) = {fibonacci, weigh};

__global__ void diverge()
{
    int mine[8];
    for (int i = 0; i < 8; i++)
        mine[(i + threadIdx.x) % 8] = functions[threadIdx.x % 2](i);
    results[threadIdx.x] = mine[(7 + threadIdx.x) % 8];
    results[64 + threadIdx.x] = __popc(__activemask());
}

static void lanes_part_and_meet_again()
{
    diverge<<<1, 40>>>();
    finish();
    EXPECT(results[0] == 13 && results[39] == 3 && results[64] == 32 && results[103] == 8);
}

__global__ void contend()
{
    while (atomicCAS(&lock, 0, 1))
        continue;
    results[0] = ++*(volatile int *)&total;
    __threadfence();
    atomicExch(&lock, 0);
}

static void a_spin_lock_is_fair()
{
    contend<<<6, 70>>>();
    finish();
    EXPECT(results[0] == 420);
}

__global__ void rotate()
{
    auto grid = cooperative_groups::this_grid();
    int at = grid.thread_rank(), value = at;
    for (int round = 0; round < 3; round++) {
        results[at] = value;
        grid.sync();
        value = results[(at + 100) % grid.size()];
        grid.sync();
    }
    results[at] = value;
}

static void a_grid_has_a_barrier()
{
    EXPECT(cudaLaunchCooperativeKernel((void *)rotate, 40, 64, nullptr) == cudaSuccess);
    finish();
    EXPECT(results[0] == 300 && results[2559] == 299);
}

__global__ void await() { while (!*(volatile int *)&flag) continue; }
__global__ void raise_flag() { atomicExch(&flag, 1); }

static void a_kernel_waits_for_another_stream()
{
    cudaStream_t streams[2];
    for (cudaStream_t &stream : streams)
        cudaStreamCreate(&stream);
    await<<<1, 32, 0, streams[0]>>>();
    raise_flag<<<1, 1, 0, streams[1]>>>();
    EXPECT(cudaStreamSynchronize(streams[0]) == cudaSuccess);
    finish();
    for (cudaStream_t stream : streams)
        cudaStreamDestroy(stream);
}

__global__ void reverse(const int *from)
{
    extern __shared__ int tile[];
    __pipeline_memcpy_async(&tile[threadIdx.x], &from[threadIdx.x], sizeof *from);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    int *kept = (int *)malloc(sizeof *kept);
    *kept = tile[blockDim.x - 1 - threadIdx.x];
    results[threadIdx.x] = *kept;
    free(kept);
    if (threadIdx.x == 3)
        printf("thread %d says %5.2f %s %llx %hd\n", threadIdx.x, 2.5, "hi", 255ULL, (short)-7);
}

static void memory_is_freed_in_stream_order()
{
    int numbers[96], *copy;
    for (int i = 0; i < 96; i++)
        numbers[i] = i;
    cudaMallocAsync(&copy, sizeof numbers, 0);
    cudaMemcpyAsync(copy, numbers, sizeof numbers, cudaMemcpyHostToDevice);
    reverse<<<1, 96, sizeof numbers>>>(copy);
    cudaFreeAsync(copy, 0);
    finish();
    EXPECT(results[0] == 95 && results[95] == 0);
}

__global__ void paint(cudaSurfaceObject_t surface) { surf2Dwrite(100.f * threadIdx.x, surface, 4 * threadIdx.x, 0); }
__global__ void sample(cudaTextureObject_t texture) { results[threadIdx.x] = tex2D<float>(texture, threadIdx.x + 0.75f, 0.5f); }

static void a_texture_is_filtered()
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaTextureDesc how = {{cudaAddressModeClamp, cudaAddressModeClamp}, cudaFilterModeLinear};
    cudaSurfaceObject_t surface;
    cudaTextureObject_t texture;
    cudaMallocArray(&resource.res.array.array, &format, 4, 1, cudaArraySurfaceLoadStore);
    cudaCreateSurfaceObject(&surface, &resource);
    cudaCreateTextureObject(&texture, &resource, &how, nullptr);
    paint<<<1, 4>>>(surface);
    sample<<<1, 4>>>(texture);
    finish();
    EXPECT(results[0] == 25 && results[2] == 225 && results[3] == 300);
    cudaDestroyTextureObject(texture);
    cudaDestroySurfaceObject(surface);
    cudaFreeArray(resource.res.array.array);
}

int main()
{
    lanes_part_and_meet_again();
    a_spin_lock_is_fair();
    a_grid_has_a_barrier();
    a_kernel_waits_for_another_stream();
    memory_is_freed_in_stream_order();
    a_texture_is_filtered();
    puts("all done");
}
