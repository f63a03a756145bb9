// An error elsewhere in a file does not make a macro's plain variables look broken.
// RUN: %cudavet check --cuda-path=none %s 2>&1 | FileCheck %s
// CHECK: partly analysed {{.*}} incomplete: broken_elsewhere{{$}}
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        const char *name;                                                                          \
        if (CUresult status = call) {                                                              \
            (void)cuGetErrorName(status, &name);                                                   \
            puts(name);                                                                            \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

void whole()
{
    CHECK(cuInit(0));
}

void broken_elsewhere()
{
    undeclared.field = cuInit(0);
}
