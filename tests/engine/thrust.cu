// RUN: %expect %s
#include "check.h"

#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

static float *scratch()
{
    thrust::device_vector<float> values(16);
    return thrust::raw_pointer_cast(values.data());
}

static void wrong_pointer_outlives_vector()
{
    twice<<<1, 16>>>(scratch()); // error: use-after-free
    CHECK(cudaGetLastError());
}

static void wrong_host_reads_raw_pointer()
{
    thrust::device_vector<float> values(16);
    printf("%g", thrust::raw_pointer_cast(values.data())[0]); // error: host-access-to-device
}

static void wrong_pointer_to_first_element()
{
    thrust::device_vector<float> values(16);
    printf("%g", *thrust::raw_pointer_cast(&values[0])); // error: host-access-to-device
}

static void wrong_host_vector_in_kernel()
{
    thrust::host_vector<float> values(16);
    twice<<<1, 16>>>(thrust::raw_pointer_cast(values.data())); // warning: host-pointer-on-device
    CHECK(cudaGetLastError());
}

static void wrong_pointer_kept_across_growth()
{
    thrust::device_vector<float> values(16);
    float *raw = values.data().get();
    values.resize(4096);
    twice<<<1, 16>>>(raw); // error: use-after-free
    CHECK(cudaGetLastError());
}

static void right_vector_round_trip()
{
    thrust::host_vector<float> host(16);
    thrust::device_vector<float> device = host;
    float *raw = thrust::raw_pointer_cast(device.data());
    device = host;
    device[0] = 1;
    twice<<<1, 16>>>(raw);
    CHECK(cudaGetLastError());
    host = device;
    printf("%g %g", host[0], (float)device[1]);
}
