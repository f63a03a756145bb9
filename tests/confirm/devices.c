// A path that tests the number of devices is run with that many.
// RUN: not %confirm %s | FileCheck %s
#include "Inputs/must.h"

int main(void)
{
    int count;
    void *buffer;
    MUST(cudaGetDeviceCount(&count));
    MUST(cudaMalloc(&buffer, 64));
    // CHECK: [size-overrun]
    // CHECK: verdict: confirmed
    // CHECK-NEXT: cudavet run --devices=4 --
    if (count >= 4)
        MUST(cudaMemset(buffer, 0, 128));
    // CHECK: [mismatched-free]
    // CHECK: verdict: confirmed
    // CHECK-NEXT: cudavet run --devices=1 --
    if (count == 1)
        MUST(cudaFreeHost(buffer));
    exit(0);
}
