// Lets a function keep the parameters that it had before CUDA 13, beside today's.
// C++ and clang's C can overload; with other C compilers this macro is not defined.
#pragma once

#if defined(__cplusplus)
#define CUDAVET_OLD_FORM(Status) extern "C++" inline Status
#elif defined(__clang__)
#define CUDAVET_OLD_FORM(Status) static __inline__ __attribute__((overloadable)) Status
#endif
