#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A run goes on after a failure, to reach the scenario's later faults.
#ifdef OBSERVED
#define GIVE_UP() (void)0
#else
#define GIVE_UP() exit(1)
#endif

#define CHECK(call)                                                                                \
    do {                                                                                           \
        int status_ = (call);                                                                      \
        if (status_ != 0) {                                                                        \
            fprintf(stderr, "CUDA error %d\n", status_);                                           \
            GIVE_UP();                                                                             \
        }                                                                                          \
    } while (0)
