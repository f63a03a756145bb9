// A chosen call fails, by a line of any frame, and the error path that follows is judged.
// RUN: %host -O2
#include "test.h"

static cudaError_t grab(void **memory)
{
    return cudaMalloc(memory, 64);
}

int main(void)
{
    void *first, *second = &first;
    OK(grab(&first));
    cudaError_t status = grab(&second);
    printf("%s %s %s\n", cudaGetErrorName(status), second ? "set" : "null", cudaGetErrorName(cudaGetLastError()));
    if (status != cudaSuccess)
        cudaFree(first);
    cudaFree(first);
    return cudaFree(second);
}

// RUN: %run -- %t | FileCheck %s --check-prefix=PLAIN
// PLAIN: cudaSuccess set cudaSuccess
// PLAIN: no findings

// RUN: not %run --inject=inject.c:14 -- %t | FileCheck %s --check-prefix=FAILS
// RUN: not %run --inject=%s:7,nth=2,call=cudaMalloc -- %t | FileCheck %s --check-prefix=FAILS
// FAILS: cudaErrorMemoryAllocation null cudaErrorMemoryAllocation
// FAILS: inject.c:18:{{.*}} [double-free]
// FAILS: made cudaMalloc fail with status 2

// RUN: not %run --inject=inject.c:14,status=cudaErrorNoDevice -- %t | FileCheck %s --check-prefix=CHOSEN
// CHOSEN: cudaErrorNoDevice null cudaErrorNoDevice

// RUN: (%run --inject=ject.c:14 --inject=inject.c:14,call=cudaFree -- %t; echo status $?) | FileCheck %s --check-prefix=MISSES
// MISSES-COUNT-2: matched no CUDA call
// MISSES: status 2

// RUN: not %run --inject=inject.c -- %t | FileCheck %s --check-prefix=NO-LINE
// NO-LINE: it must be FILE:LINE
// RUN: not %run --inject=inject.c:14,status=fine -- %t | FileCheck %s --check-prefix=NO-STATUS
// NO-STATUS: status= needs the name or number of a failure
