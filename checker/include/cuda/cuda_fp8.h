// The 8-bit floating-point types, for parsing only: their conversions have no bodies.
#pragma once

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;

#ifdef __cplusplus
#define CUDAVET_FLOAT8(T) \
    struct T { \
        T() = default; \
        template <class Number> CUDAVET_BOTH explicit T(Number); \
        template <class Number> CUDAVET_BOTH explicit operator Number() const; \
        __nv_fp8_storage_t __x; \
    };
CUDAVET_FLOAT8(__nv_fp8_e4m3) CUDAVET_FLOAT8(__nv_fp8_e5m2) CUDAVET_FLOAT8(__nv_fp8_e8m0)
CUDAVET_BOTH __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t);
#endif
