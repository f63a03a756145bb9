// Code lost to a parse error may be a last-error check, but it does not silence the whole program.
// RUN: not %cudavet check %s | FileCheck %s --implicit-check-not=warning:
#include <cuda_runtime.h>

static void *block;

static void wrong_lost_in_a_caller(void)
{
    // CHECK: lost-check.c:[[#@LINE+1]]:5: warning: the status of cudaMalloc is dropped
    cudaMalloc(&block, 4);
}

static void right_lost_beside_it(void)
{
    cudaMemset(block, 0, 4);
    undeclared.field = 1;
}

int main(void)
{
    wrong_lost_in_a_caller();
    right_lost_beside_it();
    undeclared.field = 1;
    return 0;
}
