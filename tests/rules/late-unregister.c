// Unregistering after the free is one fault, not two: the late call succeeds.
// RUN: not %cudavet check --cuda-path=none %s | FileCheck %s --implicit-check-not=error:
#include <cuda_runtime.h>
#include <stdlib.h>

int main(void)
{
    char *block = malloc(4096);
    if (cudaHostRegister(block, 4096, 0) != cudaSuccess)
        exit(1);
    // CHECK: :[[@LINE+1]]:5: error: {{.*}} while it is still registered [host-registration]
    free(block);
    return cudaHostUnregister(block) != cudaSuccess;
}
