#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        int status_ = (call);                                                                      \
        if (status_ != 0) {                                                                        \
            fprintf(stderr, "CUDA error %d\n", status_);                                           \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)
