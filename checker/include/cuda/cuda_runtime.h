// The runtime API, with its small helpers and its C++ overloads.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "library_types.h"

CUDAVET_INLINE struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth)
{ struct cudaExtent made = {width, height, depth}; return made; }

CUDAVET_INLINE struct cudaPos make_cudaPos(size_t x, size_t y, size_t z)
{ struct cudaPos made = {x, y, z}; return made; }

CUDAVET_INLINE struct cudaPitchedPtr make_cudaPitchedPtr(void *base, size_t pitch, size_t width,
    size_t height)
{ struct cudaPitchedPtr made = {base, pitch, width, height}; return made; }

#ifdef __cplusplus
extern "C++" {
#include "runtime/overloads.h"
#include "../removed/textures.h"
}
#endif

#endif
