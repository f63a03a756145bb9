// Device built-ins of nvcc's that clang's own CUDA headers lack. Being templates, they give way
// to whatever another header declares.
#pragma once

#define CUDAVET_LOAD(name) template <class T> __device__ T name(const T *);
CUDAVET_LOAD(__ldca) CUDAVET_LOAD(__ldcg) CUDAVET_LOAD(__ldcs) CUDAVET_LOAD(__ldcv) CUDAVET_LOAD(__ldlu)

#define CUDAVET_STORE(name) template <class T, class Value> __device__ void name(T *, Value);
CUDAVET_STORE(__stcg) CUDAVET_STORE(__stcs) CUDAVET_STORE(__stwb) CUDAVET_STORE(__stwt)

#define CUDAVET_REDUCE(name) template <class T> __device__ T __reduce_##name##_sync(unsigned, T);
CUDAVET_REDUCE(add) CUDAVET_REDUCE(min) CUDAVET_REDUCE(max)
CUDAVET_REDUCE(and) CUDAVET_REDUCE(or) CUDAVET_REDUCE(xor)

template <class Time> __device__ void __nanosleep(Time);
