#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define MUST(call)                                                                                 \
    do {                                                                                           \
        if ((call) != cudaSuccess)                                                                 \
            exit(3);                                                                               \
    } while (0)
