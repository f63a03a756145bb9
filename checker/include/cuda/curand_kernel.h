// The device API of cuRAND. The states are opaque, but host code allocates them by their size.
#pragma once

#include "curand.h"

typedef struct curandStateXORWOW { double opaque[6]; } curandStateXORWOW_t, curandState_t, curandState;
typedef struct curandStateMRG32k3a { double opaque[6]; } curandStateMRG32k3a_t;
typedef struct curandStatePhilox4_32_10 { uint4 opaque[4]; } curandStatePhilox4_32_10_t;
typedef struct curandStateSobol32 { unsigned opaque[35]; } curandStateSobol32_t;
typedef struct curandStateSobol64 { unsigned long long opaque[67]; } curandStateSobol64_t;

#ifdef __cplusplus
template <class State> __device__ void curand_init(unsigned long long, unsigned long long,
    unsigned long long, State *);
template <class Direction, class State> __device__ void curand_init(Direction *, unsigned long long, State *);
template <class State> __device__ void skipahead(unsigned long long, State *);

#define CUDAVET_DRAW(T, name) template <class State, class... Shape> __device__ T name(State *, Shape...);
CUDAVET_DRAW(unsigned, curand) CUDAVET_DRAW(uint4, curand4) CUDAVET_DRAW(unsigned, curand_poisson)
CUDAVET_DRAW(float, curand_uniform) CUDAVET_DRAW(float4, curand_uniform4)
CUDAVET_DRAW(float, curand_normal) CUDAVET_DRAW(float2, curand_normal2)
CUDAVET_DRAW(float4, curand_normal4) CUDAVET_DRAW(float, curand_log_normal)
CUDAVET_DRAW(double, curand_uniform_double) CUDAVET_DRAW(double, curand_normal_double)
#endif
