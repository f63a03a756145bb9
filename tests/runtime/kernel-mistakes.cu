// What an executed kernel does wrong is reported at its launch, and fails as it would on a GPU.
// REQUIRES: nvcc
// RUN: nvcc -g -lineinfo -arch=sm_90 %s -o %t
// RUN: for name in fine past shared odd host unset assert cluster; do echo "$name:"; %run -- %t $name || true; done \
// RUN:   | FileCheck %s --implicit-check-not='{{warning|error}}:'
// RUN: not %run --timeout=1 -- %t endless | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: killed at the timeout of 1 seconds, in the kernel 'wait_for', at block
#include <cassert>
#include <cstdio>
#include <cstring>

struct Padded {
    char tag;
    double value;
};

__global__ void bump(int *cells) { cells[threadIdx.x]++; }
__global__ void follow(int **table) { **table = 1; }
__global__ void tag(Padded *item) { item->tag = 1; }
__global__ void copy(Padded *to, const Padded *from) { *to = *from; }
__global__ void insist(int value) { assert(value); }
__global__ void __cluster_dims__(2, 1, 1) clustered() {}
__global__ void wait_for(volatile int *flag) { while (!*flag) continue; }

__global__ void stage(int *cells)
{
    extern __shared__ int tile[];
    tile[threadIdx.x] = 1;
    __syncthreads();
    *cells = tile[0];
}

int main(int, char **argv)
{
    int *cells, *fresh, local = 0, *address = &local;
    auto is = [&](const char *name) { return strcmp(argv[1], name) == 0; };
    cudaMalloc(&cells, 100);
    cudaMalloc(&fresh, 128);
    cudaMemset(cells, 0, 100);
    // CHECK-LABEL: fine:
    // CHECK: cudaSuccess
    if (is("fine")) {
        bump<<<1, 25>>>(cells);
        tag<<<1, 1>>>((Padded *)fresh);
        copy<<<1, 1>>>((Padded *)cells, (Padded *)fresh);
        cudaMemset2D(fresh, 32, 0, 20, 4);
        bump<<<1, 32>>>(fresh); // with the rows' padding
    }
    // CHECK-LABEL: past:
    // CHECK: cudaSuccess
    // CHECK: mistakes.cu:[[@LINE+4]]:{{.*}} error: the kernel 'bump' reads 4 bytes at offset 100 of an allocation of 100 bytes [kernel-bad-access]
    // CHECK: the memory is allocated here
    // CHECK: thread (25,0,0) of block (0,0,0) does so at {{.*}}mistakes.cu:17
    if (is("past"))
        bump<<<1, 26>>>(cells);
    // CHECK-LABEL: shared:
    // CHECK: cudaErrorIllegalAddress
    // CHECK: error: the kernel 'stage' writes 4 bytes at offset 256 of its 256 bytes of shared memory
    if (is("shared"))
        stage<<<1, 256, 256>>>(cells);
    // CHECK-LABEL: odd:
    // CHECK: cudaErrorMisalignedAddress
    // CHECK: error: {{.*}} not a multiple of 4 [kernel-bad-access]
    if (is("odd"))
        bump<<<1, 8>>>((int *)((char *)cells + 2));
    // CHECK-LABEL: host:
    // CHECK: cudaErrorIllegalAddress 0
    // CHECK: error: the kernel 'follow' writes 4 bytes at {{.*}}, which is not device or pinned memory
    if (is("host")) {
        cudaMemcpy(fresh, &address, sizeof address, cudaMemcpyHostToDevice);
        follow<<<1, 1>>>((int **)fresh);
    }
    // CHECK-LABEL: unset:
    // CHECK: warning: the kernel 'bump' reads 4 bytes at offset 100 of an allocation of 128 bytes, {{.*}} [uninitialized-read]
    if (is("unset")) {
        cudaMemcpy(fresh, cells, 100, cudaMemcpyDeviceToDevice);
        bump<<<1, 32>>>(fresh);
    }
    // CHECK-LABEL: assert:
    // CHECK: block: [0,0,0], thread: [0,0,0] Assertion `value` failed.
    // CHECK: error: the kernel 'insist' fails with cudaErrorAssert
    if (is("assert"))
        insist<<<1, 1>>>(0);
    // CHECK-LABEL: cluster:
    // CHECK: 'clustered' was not executed: it is launched in clusters
    if (is("cluster")) {
        clustered<<<2, 1>>>();
        bump<<<1, 32>>>(fresh); // the skipped kernel may have filled it
    }
    if (is("endless"))
        wait_for<<<1, 1>>>(cells);
    cudaGetLastError();
    const char *status = cudaGetErrorName(cudaDeviceSynchronize());
    printf("%s %d\n", status, local);
    cudaFree(cells);
    cudaFree(fresh);
}
