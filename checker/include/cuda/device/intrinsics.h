// What only kernels use. Kernels are parsed to learn what they do with their parameters, so the
// constness of pointers matters here, and one template can stand for a family of overloads.
#pragma once

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
__device__ const int warpSize = 32;

// Barriers and votes. __syncthreads is built into clang.
__device__ int __syncthreads_and(int), __syncthreads_count(int), __syncthreads_or(int);
__device__ void __syncwarp(unsigned = ~0u), __trap(), __brkpt();
__device__ void __threadfence(), __threadfence_block(), __threadfence_system();
__device__ int __all(int), __any(int), __all_sync(unsigned, int), __any_sync(unsigned, int);
__device__ unsigned __activemask(), __ballot(int), __ballot_sync(unsigned, int);
template <class T> __device__ unsigned __match_any_sync(unsigned, T);
template <class T> __device__ unsigned __match_all_sync(unsigned, T, int *);
__device__ long long clock64();

#define CUDAVET_SHUFFLE(name) \
    template <class T> __device__ T name(T, int, int = 32); \
    template <class T> __device__ T name##_sync(unsigned, T, int, int = 32);
CUDAVET_SHUFFLE(__shfl) CUDAVET_SHUFFLE(__shfl_up) CUDAVET_SHUFFLE(__shfl_down) CUDAVET_SHUFFLE(__shfl_xor)

// Graphs and dependent launches.
__device__ void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned),
    cudaGridDependencySynchronize(), cudaTriggerProgrammaticLaunchCompletion();

// Memory.
template <class T> __device__ T __ldg(const T *);
__device__ unsigned __isGlobal(const void *), __isShared(const void *), __isConstant(const void *),
    __isLocal(const void *);
__device__ size_t __cvta_generic_to_shared(const void *), __cvta_generic_to_global(const void *);

#define CUDAVET_ATOMIC(name) \
    template <class T, class... Values> __device__ T atomic##name(T *, Values...); \
    template <class T, class... Values> __device__ T atomic##name##_block(T *, Values...); \
    template <class T, class... Values> __device__ T atomic##name##_system(T *, Values...);
CUDAVET_ATOMIC(Add) CUDAVET_ATOMIC(Sub) CUDAVET_ATOMIC(Exch) CUDAVET_ATOMIC(CAS)
CUDAVET_ATOMIC(Min) CUDAVET_ATOMIC(Max) CUDAVET_ATOMIC(Inc) CUDAVET_ATOMIC(Dec)
CUDAVET_ATOMIC(And) CUDAVET_ATOMIC(Or) CUDAVET_ATOMIC(Xor)

// Integers.
__device__ int __clz(int), __clzll(long long), __ffs(int), __ffsll(long long), __popc(unsigned),
    __popcll(unsigned long long), __mul24(int, int), __mulhi(int, int), __hadd(int, int),
    __rhadd(int, int), __dp4a(int, int, int), __dp2a_lo(int, int, int), __dp2a_hi(int, int, int);
__device__ unsigned __brev(unsigned), __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned),
    __byte_perm(unsigned, unsigned, unsigned), __sad(int, int, unsigned),
    __usad(unsigned, unsigned, unsigned), __fns(unsigned, unsigned, int),
    __funnelshift_l(unsigned, unsigned, unsigned), __funnelshift_r(unsigned, unsigned, unsigned);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __brevll(unsigned long long),
    __umul64hi(unsigned long long, unsigned long long);

#define CUDAVET_LANES(name) \
    __device__ unsigned __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned);
CUDAVET_LANES(add) CUDAVET_LANES(sub) CUDAVET_LANES(addss) CUDAVET_LANES(addus) CUDAVET_LANES(subss)
CUDAVET_LANES(subus) CUDAVET_LANES(cmpeq) CUDAVET_LANES(cmpne) CUDAVET_LANES(maxs)
CUDAVET_LANES(maxu) CUDAVET_LANES(mins) CUDAVET_LANES(minu) CUDAVET_LANES(sadu) CUDAVET_LANES(absdiffu)

// Floating point.
__device__ float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float),
    __sinf(float), __cosf(float), __tanf(float), __powf(float, float);
__device__ void __sincosf(float, float *, float *);
__device__ float __saturatef(float), __fdividef(float, float), fdividef(float, float),
    __frsqrt_rn(float), norm3df(float, float, float), rnorm3df(float, float, float),
    rhypotf(float, float), __int_as_float(int), __uint_as_float(unsigned);
__device__ int __float_as_int(float), __double2hiint(double), __double2loint(double);
__device__ unsigned __float_as_uint(float);
__device__ long long __double_as_longlong(double);
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);

#define CUDAVET_ROUNDED(Result, name, ...) \
    __device__ Result __##name##_rn(__VA_ARGS__), __##name##_rz(__VA_ARGS__), \
        __##name##_ru(__VA_ARGS__), __##name##_rd(__VA_ARGS__);
#define CUDAVET_ARITHMETIC(T, letter) \
    CUDAVET_ROUNDED(T, letter##add, T, T) CUDAVET_ROUNDED(T, letter##sub, T, T) \
    CUDAVET_ROUNDED(T, letter##mul, T, T) CUDAVET_ROUNDED(T, letter##div, T, T) \
    CUDAVET_ROUNDED(T, letter##rcp, T) CUDAVET_ROUNDED(T, letter##sqrt, T)
#define CUDAVET_CONVERSIONS(name, Integer) \
    CUDAVET_ROUNDED(Integer, float2##name, float) CUDAVET_ROUNDED(Integer, double2##name, double) \
    CUDAVET_ROUNDED(float, name##2float, Integer) CUDAVET_ROUNDED(double, name##2double, Integer)
CUDAVET_ARITHMETIC(float, f)
CUDAVET_ARITHMETIC(double, d)
CUDAVET_ROUNDED(float, fmaf, float, float, float)
CUDAVET_ROUNDED(double, fma, double, double, double)
CUDAVET_ROUNDED(float, double2float, double)
CUDAVET_CONVERSIONS(int, int)
CUDAVET_CONVERSIONS(uint, unsigned)
CUDAVET_CONVERSIONS(ll, long long)
CUDAVET_CONVERSIONS(ull, unsigned long long)

// Textures and surfaces.
#define CUDAVET_TEXTURE(name) \
    template <class T, class... Where> __device__ T name(cudaTextureObject_t, Where...); \
    template <class T, class... Where> __device__ void name(T *, cudaTextureObject_t, Where...);
CUDAVET_TEXTURE(tex1Dfetch) CUDAVET_TEXTURE(tex1D) CUDAVET_TEXTURE(tex2D) CUDAVET_TEXTURE(tex3D)
CUDAVET_TEXTURE(tex1DLod) CUDAVET_TEXTURE(tex2DLod) CUDAVET_TEXTURE(tex3DLod)
CUDAVET_TEXTURE(tex1DLayered) CUDAVET_TEXTURE(tex2DLayered) CUDAVET_TEXTURE(tex2Dgather)
CUDAVET_TEXTURE(texCubemap) CUDAVET_TEXTURE(texCubemapLayered)

#define CUDAVET_SURFACE(name) \
    CUDAVET_TEXTURE(name##read) \
    template <class T, class... Where> __device__ void name##write(T, cudaSurfaceObject_t, Where...);
CUDAVET_SURFACE(surf1D) CUDAVET_SURFACE(surf2D) CUDAVET_SURFACE(surf3D) CUDAVET_SURFACE(surf2DLayered)
