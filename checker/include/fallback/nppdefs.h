// NPP's basic types, so that the variables of a program that uses it can be followed. Its
// functions are left undeclared, and so count as unseen code.
#pragma once

#include <cuda_runtime.h>
#include <stddef.h>

typedef unsigned char Npp8u;
typedef signed char Npp8s;
typedef unsigned short Npp16u;
typedef short Npp16s;
typedef unsigned Npp32u;
typedef int Npp32s;
typedef unsigned long long Npp64u;
typedef long long Npp64s;
typedef float Npp32f;
typedef double Npp64f;
typedef struct { Npp16s re, im; } Npp16sc;
typedef struct { Npp32s re, im; } Npp32sc;
typedef struct { Npp64s re, im; } Npp64sc;
typedef struct { Npp32f re, im; } Npp32fc;
typedef struct { Npp64f re, im; } Npp64fc;

typedef enum {
    NPP_NOT_SUFFICIENT_COMPUTE_CAPABILITY = -1027, NPP_MEMFREE_ERROR = -1005, NPP_MEMSET_ERROR,
    NPP_MEMCPY_ERROR, NPP_CUDA_KERNEL_EXECUTION_ERROR = -1000, NPP_MEMORY_ALLOCATION_ERR = -9,
    NPP_NULL_POINTER_ERROR, NPP_RANGE_ERROR, NPP_SIZE_ERROR, NPP_BAD_ARGUMENT_ERROR,
    NPP_NO_MEMORY_ERROR, NPP_NOT_IMPLEMENTED_ERROR, NPP_ERROR, NPP_NO_ERROR = 0, NPP_SUCCESS = 0,
} NppStatus;

typedef struct { int x, y; } NppiPoint;
typedef struct { int width, height; } NppiSize;
typedef struct { int x, y, width, height; } NppiRect;
typedef struct { int major, minor, build; } NppLibraryVersion;
typedef struct {
    cudaStream_t hStream;
    int nCudaDeviceId, nMultiProcessorCount, nMaxThreadsPerMultiProcessor, nMaxThreadsPerBlock;
    size_t nSharedMemPerBlock;
    int nCudaDevAttrComputeCapabilityMajor, nCudaDevAttrComputeCapabilityMinor;
    unsigned nStreamFlags;
    int nReserved0;
} NppStreamContext;
