// RUN: %expect %s
// RUN: %expect %s --target=no-uva
// RUN: %expect %s --target=legacy
#include "check.h"

#include <thread>

__global__ void fill(int *out) { out[threadIdx.x] = 1; }

static void right_mapped_by_the_book()
{
    int *host, *device, *copy;
    CHECK(cudaSetDevice(0));
    CHECK(cudaSetDeviceFlags(cudaDeviceMapHost));
    CHECK(cudaHostAlloc(&host, 128, cudaHostAllocMapped));
    CHECK(cudaHostGetDevicePointer(&device, host, 0));
    CHECK(cudaMalloc(&copy, 128));
    fill<<<1, 32>>>(device);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(copy, device, 128, cudaMemcpyDeviceToDevice));
    CHECK(cudaFree(copy));
    CHECK(cudaFreeHost(host));
}

static void right_flags_before_device()
{
    int *host, *device;
    CHECK(cudaSetDeviceFlags(cudaDeviceMapHost));
    CHECK(cudaSetDevice(1));
    CHECK(cudaHostAlloc(&host, 128, cudaHostAllocMapped));
    CHECK(cudaHostGetDevicePointer(&device, host, 0));
    CHECK(cudaFreeHost(host));
}

static void wrong_flag_set_too_late()
{
    int *host, *device;
    CHECK(cudaFree(nullptr));
    CHECK(cudaSetDeviceFlags(cudaDeviceMapHost));
    CHECK(cudaHostAlloc(&host, 128, cudaHostAllocMapped));
    CHECK(cudaHostGetDevicePointer(&device, host, 0)); // modern note: map-host-not-set // no-uva error: map-host-not-set // legacy error: map-host-not-set
    CHECK(cudaFreeHost(host));
}

static void wrong_host_address_to_kernel()
{
    int *host;
    CHECK(cudaSetDeviceFlags(cudaDeviceMapHost));
    CHECK(cudaHostAlloc(&host, 128, cudaHostAllocMapped));
    fill<<<1, 32>>>(host); // no-uva error: not-mapped // legacy error: not-mapped
    CHECK(cudaGetLastError());
    CHECK(cudaFreeHost(host));
}

static void wrong_freed_from_other_device()
{
    int *values;
    CHECK(cudaMalloc(&values, 128));
    CHECK(cudaSetDevice(1));
    CHECK(cudaFree(values)); // modern note: cross-context-free // no-uva error: cross-context-free // legacy error: cross-context-free
}

static void wrong_stream_of_other_thread()
{
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    std::thread([=] { CHECK(cudaStreamSynchronize(stream)); }).join(); // legacy error: cross-thread-use
    CHECK(cudaStreamDestroy(stream));
}

static void right_portable_buffer_shared()
{
    int *host;
    CHECK(cudaHostAlloc(&host, 128, cudaHostAllocPortable));
    std::thread([=] {
        int *device;
        CHECK(cudaMalloc(&device, 128));
        CHECK(cudaMemcpy(device, host, 128, cudaMemcpyHostToDevice));
        CHECK(cudaFree(device));
    }).join();
    CHECK(cudaFreeHost(host));
}

static void wrong_flag_set_for_one_device()
{
    int *host, *device;
    CHECK(cudaSetDevice(0));
    CHECK(cudaSetDeviceFlags(cudaDeviceMapHost));
    CHECK(cudaHostAlloc(&host, 128, cudaHostAllocMapped | cudaHostAllocPortable));
    CHECK(cudaSetDevice(1));
    CHECK(cudaHostGetDevicePointer(&device, host, 0)); // no-uva error: map-host-not-set
    CHECK(cudaFreeHost(host));
}
