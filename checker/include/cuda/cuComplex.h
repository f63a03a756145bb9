// Complex numbers, as pairs.
#pragma once

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define CUDAVET_COMPLEX(C, T, f) \
    CUDAVET_INLINE C make_##C(T real, T imaginary) { return make_##T##2(real, imaginary); } \
    CUDAVET_INLINE T cuCreal##f(C z) { return z.x; } \
    CUDAVET_INLINE T cuCimag##f(C z) { return z.y; } \
    CUDAVET_INLINE T cuCabs##f(C z) { return hypot##f(z.x, z.y); } \
    CUDAVET_INLINE C cuConj##f(C z) { return make_##C(z.x, -z.y); } \
    CUDAVET_INLINE C cuCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); } \
    CUDAVET_INLINE C cuCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); } \
    CUDAVET_INLINE C cuCmul##f(C a, C b) \
    { return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
    CUDAVET_INLINE C cuCdiv##f(C a, C b) \
    { T norm = b.x * b.x + b.y * b.y; return cuCmul##f(a, make_##C(b.x / norm, -b.y / norm)); } \
    CUDAVET_INLINE C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); }

CUDAVET_COMPLEX(cuFloatComplex, float, f)
CUDAVET_COMPLEX(cuDoubleComplex, double, )
#define make_cuComplex make_cuFloatComplex
