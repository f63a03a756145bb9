// Short vectors, with their makers, and the shape of a launch.
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "common/base.h"

#define CUDAVET_VECTOR4(name, T, alignment) \
    typedef struct __align__(alignment) name { T x, y, z, w; } name; \
    CUDAVET_INLINE name make_##name(T x, T y, T z, T w) { name v = {x, y, z, w}; return v; }

#define CUDAVET_VECTORS(name, T) \
    typedef struct name##1 { T x; } name##1; \
    typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2; \
    typedef struct name##3 { T x, y, z; } name##3; \
    CUDAVET_INLINE name##1 make_##name##1(T x) { name##1 v = {x}; return v; } \
    CUDAVET_INLINE name##2 make_##name##2(T x, T y) { name##2 v = {x, y}; return v; } \
    CUDAVET_INLINE name##3 make_##name##3(T x, T y, T z) { name##3 v = {x, y, z}; return v; } \
    CUDAVET_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#define CUDAVET_WIDE_VECTORS(name, T) \
    CUDAVET_VECTORS(name, T) \
    CUDAVET_VECTOR4(name##4_16a, T, 16) \
    CUDAVET_VECTOR4(name##4_32a, T, 32)

CUDAVET_VECTORS(char, signed char)
CUDAVET_VECTORS(uchar, unsigned char)
CUDAVET_VECTORS(short, short)
CUDAVET_VECTORS(ushort, unsigned short)
CUDAVET_VECTORS(int, int)
CUDAVET_VECTORS(uint, unsigned)
CUDAVET_VECTORS(float, float)
CUDAVET_WIDE_VECTORS(long, long)
CUDAVET_WIDE_VECTORS(ulong, unsigned long)
CUDAVET_WIDE_VECTORS(longlong, long long)
CUDAVET_WIDE_VECTORS(ulonglong, unsigned long long)
CUDAVET_WIDE_VECTORS(double, double)

#if defined(__cplusplus) && __cplusplus >= 201103L
#define CUDAVET_CONSTEXPR constexpr
#else
#define CUDAVET_CONSTEXPR
#endif

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __host__ __device__ CUDAVET_CONSTEXPR dim3(unsigned width = 1, unsigned height = 1,
        unsigned depth = 1) : x(width), y(height), z(depth) {}
    __host__ __device__ CUDAVET_CONSTEXPR dim3(uint3 from) : x(from.x), y(from.y), z(from.z) {}
    __host__ __device__ operator uint3() const { return make_uint3(x, y, z); }
#endif
} dim3;

#endif
