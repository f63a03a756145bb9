// What nvcc gives every .cu file unasked. The checker includes this first when there is no toolkit.
#pragma once

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0

#include "common/base.h"

// The device's std::sqrt and its kin, which clang needs to see before the host's.
#include <__clang_cuda_math_forward_declares.h>

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Kernels may call much of the runtime, so it is declared for both sides.
#pragma clang force_cuda_host_device begin
#include "cuda_runtime.h"

// What clang calls for <<<...>>>: the second where it knows of no toolkit.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);

#include "../shared/min_max.h"
#pragma clang force_cuda_host_device end

#include "../shared/device_extras.h"
#include "device/intrinsics.h"
#include "device/library.h"

#include <new>
