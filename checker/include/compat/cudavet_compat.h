// Included first in every file that is parsed with a real toolkit: what nvcc offers and clang's
// CUDA headers lack. The other headers in this folder add the API that newer toolkits removed.
#pragma once

// The toolkit's headers reach its driver_types.h without passing through ours.
#include "old_properties.h"

#ifdef __CUDA__
// clang defines it as nothing, and code tests it with #if.
#undef __CUDACC__
#define __CUDACC__ 1

#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif

#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

#include "../shared/device_extras.h"
#include "../shared/keywords.h"
#include "../shared/min_max.h"
#endif
