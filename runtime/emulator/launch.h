// Kernel launches, which are checked and ordered but not executed.
#pragma once

#include "rules/api/abi.h"

typedef struct Launch {
    Handle function;
    Dim3 grid, block;
    size_t shared_bytes;
    void **params, **extra;
    bool cooperative;
    Dim3 cluster; // zeros if the launch names none
} Launch;

int launch_kernel(const Launch *launch);
