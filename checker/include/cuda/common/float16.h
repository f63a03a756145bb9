// What the two 16-bit floating-point types have in common. In C they are only bits.
#pragma once

#include "../vector_types.h"

#ifndef __cplusplus
#define CUDAVET_FLOAT16(T, T2, name) \
    typedef struct { unsigned short x; } T##_raw; \
    typedef struct __align__(4) { unsigned short x, y; } T2##_raw;
#else
#define CUDAVET_BOTH __host__ __device__

#define CUDAVET_FLOAT16_OPERATOR(T, T2, op) \
    CUDAVET_BOTH inline T operator op(const T &a, const T &b) { return float(a) op float(b); } \
    CUDAVET_BOTH inline T &operator op##=(T &a, const T &b) { return a = a op b; } \
    CUDAVET_BOTH T2 operator op(const T2 &, const T2 &), &operator op##=(T2 &, const T2 &);

#define CUDAVET_FLOAT16_COMPARISON(T, name, op) \
    CUDAVET_BOTH inline bool operator op(const T &a, const T &b) { return float(a) op float(b); } \
    CUDAVET_BOTH bool __h##name(T, T);

// `name` is the type as the conversion functions spell it. cudavet_encode_NAME and
// cudavet_decode_NAME turn a float into its bits and back.
#define CUDAVET_FLOAT16(T, T2, name) \
    struct T##_raw { unsigned short x; }; \
    struct __align__(4) T2##_raw { unsigned short x, y; }; \
    struct T { \
        T() = default; \
        CUDAVET_BOTH constexpr T(const T##_raw &raw) : bits(raw.x) {} \
        template <class Number, class = decltype(static_cast<float>(Number()))> \
        CUDAVET_BOTH T(Number value) : bits(cudavet_encode_##name(static_cast<float>(value))) {} \
        CUDAVET_BOTH operator float() const { return cudavet_decode_##name(bits); } \
        CUDAVET_BOTH operator T##_raw() const { return {bits}; } \
        unsigned short bits; \
    }; \
    struct __align__(4) T2 { \
        T2() = default; \
        CUDAVET_BOTH T2(const T &low, const T &high) : x(low), y(high) {} \
        T x, y; \
    }; \
    CUDAVET_INLINE T __float2##name(float value) { return value; } \
    CUDAVET_INLINE T __float2##name##_rn(float value) { return value; } \
    CUDAVET_INLINE T __double2##name(double value) { return value; } \
    CUDAVET_INLINE float __##name##2float(T value) { return value; } \
    CUDAVET_INLINE T2 make_##name##2(T low, T high) { return T2(low, high); } \
    CUDAVET_FLOAT16_OPERATOR(T, T2, +) CUDAVET_FLOAT16_OPERATOR(T, T2, -) \
    CUDAVET_FLOAT16_OPERATOR(T, T2, *) CUDAVET_FLOAT16_OPERATOR(T, T2, /) \
    CUDAVET_FLOAT16_COMPARISON(T, eq, ==) CUDAVET_FLOAT16_COMPARISON(T, ne, !=) \
    CUDAVET_FLOAT16_COMPARISON(T, lt, <) CUDAVET_FLOAT16_COMPARISON(T, le, <=) \
    CUDAVET_FLOAT16_COMPARISON(T, gt, >) CUDAVET_FLOAT16_COMPARISON(T, ge, >=) \
    CUDAVET_BOTH T __float2##name##_rz(float), __float2##name##_rd(float), \
        __float2##name##_ru(float), __int2##name##_rn(int), __ushort_as_##name(unsigned short), \
        __short_as_##name(short), __low2##name(T2), __high2##name(T2), __hadd(T, T), __hsub(T, T), \
        __hmul(T, T), __hdiv(T, T), __hfma(T, T, T), __hmax(T, T), __hmin(T, T), __hneg(T), \
        __habs(T), hexp(T), hlog(T), hsqrt(T), hrsqrt(T), hrcp(T), hsin(T), hcos(T); \
    CUDAVET_BOTH T2 __float2##name##2_rn(float), __floats2##name##2_rn(float, float), \
        __float22##name##2_rn(float2), __##name##2##name##2(T), __halves2##name##2(T, T), \
        __low2##name##2(T2), __high2##name##2(T2), __lows2##name##2(T2, T2), \
        __highs2##name##2(T2, T2), __hadd2(T2, T2), __hsub2(T2, T2), __hmul2(T2, T2), \
        __h2div(T2, T2), __hfma2(T2, T2, T2), __hmax2(T2, T2), __hmin2(T2, T2), __hneg2(T2), \
        __habs2(T2), h2exp(T2), h2log(T2), h2sqrt(T2), h2rcp(T2); \
    CUDAVET_BOTH float __low2float(T2), __high2float(T2); \
    CUDAVET_BOTH float2 __##name##22float2(T2); \
    CUDAVET_BOTH int __##name##2int_rn(T), __##name##2int_rz(T), __hisinf(T); \
    CUDAVET_BOTH bool __hisnan(T); \
    CUDAVET_BOTH short __##name##_as_short(T); \
    CUDAVET_BOTH unsigned short __##name##_as_ushort(T);
#endif

CUDAVET_INLINE unsigned cudavet_float_bits(float value)
{ unsigned bits; __builtin_memcpy(&bits, &value, sizeof bits); return bits; }

CUDAVET_INLINE float cudavet_bits_float(unsigned bits)
{ float value; __builtin_memcpy(&value, &bits, sizeof value); return value; }

// Drops the low bits of a number, rounding to the nearest and ties to even.
CUDAVET_INLINE unsigned cudavet_round_off(unsigned bits, int dropped)
{ return (bits + (1u << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped; }
