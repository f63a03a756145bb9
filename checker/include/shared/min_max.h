// The min and max that nvcc offers to host code.
#pragma once

#define CUDAVET_MIN_MAX(Result, A, B) \
    static inline Result min(A a, B b) { return (Result)a < (Result)b ? a : b; } \
    static inline Result max(A a, B b) { return (Result)a > (Result)b ? a : b; }
#define CUDAVET_MIN_MAX_PAIR(Narrow, Wide) \
    CUDAVET_MIN_MAX(Narrow, Narrow, Narrow) CUDAVET_MIN_MAX(Wide, Wide, Wide) \
    CUDAVET_MIN_MAX(Wide, Narrow, Wide) CUDAVET_MIN_MAX(Wide, Wide, Narrow)

CUDAVET_MIN_MAX_PAIR(int, unsigned)
CUDAVET_MIN_MAX_PAIR(long, unsigned long)
CUDAVET_MIN_MAX_PAIR(long long, unsigned long long)
CUDAVET_MIN_MAX_PAIR(float, double)
