// The part of the C library that kernels may call, and the functions that CUDA adds to <math.h>.
#pragma once

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t), free(void *);
__device__ void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
__device__ void __assert_fail(const char *, const char *, unsigned, const char *);
__device__ clock_t clock();
}

#define CUDAVET_UNARY(name) __device__ float name##f(float);
CUDAVET_UNARY(acos) CUDAVET_UNARY(acosh) CUDAVET_UNARY(asin) CUDAVET_UNARY(asinh) CUDAVET_UNARY(atan)
CUDAVET_UNARY(atanh) CUDAVET_UNARY(cbrt) CUDAVET_UNARY(ceil) CUDAVET_UNARY(cos) CUDAVET_UNARY(cosh)
CUDAVET_UNARY(erf) CUDAVET_UNARY(erfc) CUDAVET_UNARY(exp) CUDAVET_UNARY(exp10) CUDAVET_UNARY(exp2)
CUDAVET_UNARY(expm1) CUDAVET_UNARY(fabs) CUDAVET_UNARY(floor) CUDAVET_UNARY(lgamma) CUDAVET_UNARY(log)
CUDAVET_UNARY(log10) CUDAVET_UNARY(log1p) CUDAVET_UNARY(log2) CUDAVET_UNARY(logb)
CUDAVET_UNARY(nearbyint) CUDAVET_UNARY(rint) CUDAVET_UNARY(round) CUDAVET_UNARY(sin)
CUDAVET_UNARY(sinh) CUDAVET_UNARY(sqrt) CUDAVET_UNARY(tan) CUDAVET_UNARY(tanh) CUDAVET_UNARY(tgamma)
CUDAVET_UNARY(trunc)

__device__ float atan2f(float, float), copysignf(float, float), fdimf(float, float),
    fmaxf(float, float), fminf(float, float), fmodf(float, float), hypotf(float, float),
    nextafterf(float, float), powf(float, float), remainderf(float, float),
    fmaf(float, float, float), frexpf(float, int *), ldexpf(float, int), modff(float, float *),
    scalbnf(float, int);
__device__ long lrintf(float), lroundf(float);
__device__ long long llrintf(float), llroundf(float);
__device__ void sincos(double, double *, double *), sincos(float, float *, float *),
    sincosf(float, float *, float *), sincospi(double, double *, double *),
    sincospif(float, float *, float *);
__device__ unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
__device__ long long llmin(long long, long long), llmax(long long, long long);
__device__ unsigned long long ullmin(unsigned long long, unsigned long long),
    ullmax(unsigned long long, unsigned long long);

// Templates give way to the C library, which has had some of these since C23.
#define CUDAVET_EXTRA(name) \
    template <class T> __host__ __device__ T name(T); \
    template <class T> __host__ __device__ float name##f(T);
CUDAVET_EXTRA(rsqrt) CUDAVET_EXTRA(rcbrt) CUDAVET_EXTRA(sinpi) CUDAVET_EXTRA(cospi)
CUDAVET_EXTRA(erfinv) CUDAVET_EXTRA(erfcinv) CUDAVET_EXTRA(erfcx)
CUDAVET_EXTRA(normcdf) CUDAVET_EXTRA(normcdfinv)
