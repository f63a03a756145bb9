// A launch is failed to show that nobody looks. Built by clang, the program has no device code, so
// only the checker's summary tells the run that the kernel writes.
// REQUIRES: nvcc || clang++
// RUN: %if nvcc %{ not %cudavet confirm %s | FileCheck %s %}
// RUN: %if clang++ %{ not %confirm %s | FileCheck %s %}
#include "Inputs/must.h"

__global__ void fill(int *out)
{
    out[threadIdx.x] = 1;
}

int main()
{
    int *results;
    MUST(cudaMallocHost(&results, 64));
    // CHECK: kernels.cu:[[@LINE+3]]:{{.*}} [unchecked-launch]
    // CHECK: verdict: confirmed
    // CHECK-NEXT: --inject={{.*}}kernels.cu:[[@LINE+1]]
    fill<<<1, 16>>>(results);
    // CHECK: kernels.cu:[[@LINE+2]]:{{.*}} [unsynchronized-access]
    // CHECK: verdict: confirmed
    printf("%d\n", results[0]);
    MUST(cudaDeviceSynchronize());
    MUST(cudaFreeHost(results));
}
