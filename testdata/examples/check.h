#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Every CUDA library calls success 0.
#define CHECK(call)                                                                                \
    do {                                                                                           \
        int status_ = (call);                                                                      \
        if (status_ != 0) {                                                                        \
            fprintf(stderr, "%s:%d: CUDA error %d\n", __FILE__, __LINE__, status_);                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)
