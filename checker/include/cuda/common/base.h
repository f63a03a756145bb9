// What every stand-in for a toolkit header needs: CUDA's keywords, and a few macros of our own.
// The keywords mean something only when clang parses CUDA; a host compiler sees plain C or C++.
#pragma once

#include <limits.h>
#include <stddef.h>

#ifdef __cplusplus
#define CUDAVET_BEGIN_C extern "C" {
#define CUDAVET_END_C }
#define CUDAVET_OR(value) = value
#else
#define CUDAVET_BEGIN_C
#define CUDAVET_END_C
#define CUDAVET_OR(value)
#endif

#ifdef __CUDA__
#define CUDAVET_KEYWORD(...) __attribute__((__VA_ARGS__))
#else
#define CUDAVET_KEYWORD(...)
#endif

// Portable code often defines these two away before it includes anything.
#ifndef __host__
#define __host__ CUDAVET_KEYWORD(host)
#endif
#ifndef __device__
#define __device__ CUDAVET_KEYWORD(device)
#endif
#define __global__ CUDAVET_KEYWORD(global)
#define __shared__ CUDAVET_KEYWORD(shared)
#define __constant__ CUDAVET_KEYWORD(constant)
#include "../../shared/keywords.h"
#define __launch_bounds__(...)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__

#define CUDAVET_INLINE static __inline__ __host__ __device__
#define CUDARTAPI
#define CUDART_CB
#define CUDAAPI
#define CUDA_CB
