// Texture references, which CUDA 12 removed in favour of texture objects. C++ only.
#pragma once

// Kernels use these host variables, which clang allows only for its built-in texture type.
#ifdef __CUDA__
#define CUDAVET_TEXTURE_TYPE __attribute__((device_builtin_texture_type))
#else
#define CUDAVET_TEXTURE_TYPE
#endif

template <class T, int shape = cudaTextureType1D, cudaTextureReadMode mode = cudaReadModeElementType>
struct CUDAVET_TEXTURE_TYPE texture : textureReference {};

cudaError_t cudaBindTexture(size_t *, const textureReference &, const void *, size_t = ~0u);
cudaError_t cudaBindTexture(size_t *, const textureReference &, const void *,
    const cudaChannelFormatDesc &, size_t = ~0u);
cudaError_t cudaBindTexture2D(size_t *, const textureReference &, const void *, size_t, size_t, size_t);
cudaError_t cudaBindTexture2D(size_t *, const textureReference &, const void *,
    const cudaChannelFormatDesc &, size_t, size_t, size_t);
cudaError_t cudaBindTextureToArray(const textureReference &, cudaArray_const_t);
cudaError_t cudaBindTextureToArray(const textureReference &, cudaArray_const_t,
    const cudaChannelFormatDesc &);
cudaError_t cudaUnbindTexture(const textureReference &);

#ifdef __CUDA__
#define CUDAVET_FETCH(name, ...) \
    template <class T, int shape, cudaTextureReadMode mode> \
    __device__ T name(texture<T, shape, mode>, __VA_ARGS__);
CUDAVET_FETCH(tex1Dfetch, int)
CUDAVET_FETCH(tex1D, float)
CUDAVET_FETCH(tex2D, float, float)
CUDAVET_FETCH(tex3D, float, float, float)
#endif
