// Unchecked calls are failed together, in one run, and the program is seen to carry on.
// RUN: not %confirm %s | FileCheck %s
#include "Inputs/must.h"

int main(int argc, char **argv)
{
    void *buffer;
    MUST(cudaMalloc(&buffer, 64));
    // CHECK: unchecked.c:[[@LINE+3]]:{{.*}} [unchecked-status]
    // CHECK: verdict: confirmed
    // CHECK-NEXT: cudavet run --inject={{[^ ]*}}unchecked.c:[[@LINE+1]],call=cudaMemset -- /
    cudaMemset(buffer, 0, 64);
    // CHECK: unchecked.c:[[@LINE+3]]:{{.*}} [unchecked-status]
    // CHECK: verdict: not-reached
    if (argc > 1)
        cudaMemset(buffer, argv[1][0], 64);
    // CHECK: unchecked.c:[[@LINE+2]]:{{.*}} [unchecked-status]
    // CHECK: verdict: confirmed
    cudaDeviceSynchronize();
    MUST(cudaFree(buffer));
    return 0;
}
// CHECK: the program was run 2 times
