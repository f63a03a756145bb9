// Faults on error paths are shown by failing the very call that the path needs.
// RUN: not %confirm %s > %t.txt 2> %t.log
// RUN: FileCheck %s < %t.txt
// RUN: FileCheck %s --check-prefix=TOLD < %t.log
// TOLD: running the program again
// RUN: sed -n 's/^reproduce: //p' %t.txt | tail -1 | not sh 2>&1 | FileCheck %s --check-prefix=AGAIN
// AGAIN: [double-free]
// RUN: not %confirm --max-runs=1 %s | FileCheck %s --check-prefix=BOUNDED --implicit-check-not=confirmed
// BOUNDED: left untried after 1 run; --max-runs
#include "Inputs/must.h"

static cudaError_t allocate(void **buffer)
{
    return cudaMalloc(buffer, 64);
}

static int leaks(void)
{
    void *first, *second;
    if (allocate(&first) != cudaSuccess)
        return 1;
    // CHECK: [leak]
    // CHECK: verdict: confirmed
    // CHECK-NEXT: --inject={{.*}}error-paths.c:[[@LINE-10]],call=cudaMalloc{{.*}},nth=2 --
    if (allocate(&second) != cudaSuccess)
        return 1;
    (void)cudaFree(first);
    (void)cudaFree(second);
    return 0;
}

static void frees_twice(void)
{
    void *device, *pinned = NULL;
    if (cudaMalloc(&device, 64) != cudaSuccess)
        return;
    // CHECK: [double-free]
    // CHECK: verdict: confirmed
    // CHECK-NEXT: --inject={{.*}}error-paths.c:[[@LINE+1]],call=cudaMallocHost
    if (cudaMallocHost(&pinned, 64) != cudaSuccess)
        (void)cudaFree(device);
    (void)cudaFreeHost(pinned);
    (void)cudaFree(device);
}

int main(void)
{
    int status = leaks();
    frees_twice();
    puts("done");
    return status;
}
// CHECK: the program was run 4 times
