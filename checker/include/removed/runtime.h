// The runtime API as programs written before CUDA 13 call it.
#pragma once

#include "overload.h"

#define cudaDevAttrCooperativeMultiDeviceLaunch ((enum cudaDeviceAttr)96)
#define cudaDevAttrMaxTimelineSemaphoreInteropSupported ((enum cudaDeviceAttr)114)

struct textureReference {
    int normalized;
    enum cudaTextureFilterMode filterMode;
    enum cudaTextureAddressMode addressMode[3];
    struct cudaChannelFormatDesc channelDesc;
    int sRGB;
};

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *);
cudaError_t cudaThreadGetLimit(size_t *, enum cudaLimit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaThreadSetLimit(enum cudaLimit, size_t);
cudaError_t cudaThreadSynchronize(void);

cudaError_t cudaBindTexture(size_t *, const struct textureReference *, const void *,
    const struct cudaChannelFormatDesc *, size_t);
cudaError_t cudaBindTexture2D(size_t *, const struct textureReference *, const void *,
    const struct cudaChannelFormatDesc *, size_t, size_t, size_t);
cudaError_t cudaBindTextureToArray(const struct textureReference *, cudaArray_const_t,
    const struct cudaChannelFormatDesc *);
cudaError_t cudaGetTextureReference(const struct textureReference **, const void *);
cudaError_t cudaUnbindTexture(const struct textureReference *);
#ifdef __cplusplus
}
#endif

#ifdef CUDAVET_OLD_FORM
static __inline__ struct cudaMemLocation cudavet_runtime_location(int device)
{
    struct cudaMemLocation location = {device < 0 ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
    return location;
}
CUDAVET_OLD_FORM(cudaError_t) cudaMemPrefetchAsync(const void *memory, size_t size, int device,
    cudaStream_t stream)
{ return cudaMemPrefetchAsync(memory, size, cudavet_runtime_location(device), 0, stream); }
CUDAVET_OLD_FORM(cudaError_t) cudaMemPrefetchAsync(const void *memory, size_t size, int device)
{ return cudaMemPrefetchAsync(memory, size, cudavet_runtime_location(device), 0, 0); }
CUDAVET_OLD_FORM(cudaError_t) cudaMemAdvise(const void *memory, size_t size,
    enum cudaMemoryAdvise advice, int device)
{ return cudaMemAdvise(memory, size, advice, cudavet_runtime_location(device)); }
CUDAVET_OLD_FORM(cudaError_t) cudaGraphAddDependencies(cudaGraph_t graph,
    const cudaGraphNode_t *from, const cudaGraphNode_t *to, size_t count)
{ return cudaGraphAddDependencies(graph, from, to, 0, count); }
CUDAVET_OLD_FORM(cudaError_t) cudaGraphAddNode(cudaGraphNode_t *out, cudaGraph_t graph,
    const cudaGraphNode_t *after, size_t count, struct cudaGraphNodeParams *parameters)
{ return cudaGraphAddNode(out, graph, after, 0, count, parameters); }
CUDAVET_OLD_FORM(cudaError_t) cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from,
    cudaGraphNode_t *to, size_t *count)
{ return cudaGraphGetEdges(graph, from, to, 0, count); }
CUDAVET_OLD_FORM(cudaError_t) cudaStreamGetCaptureInfo(cudaStream_t stream,
    enum cudaStreamCaptureStatus *status, unsigned long long *id, cudaGraph_t *graph,
    const cudaGraphNode_t **nodes, size_t *count)
{ return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, 0, count); }
CUDAVET_OLD_FORM(cudaError_t) cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
    cudaGraphNode_t *nodes, size_t count, unsigned flags)
{ return cudaStreamUpdateCaptureDependencies(stream, nodes, 0, count, flags); }
#endif
