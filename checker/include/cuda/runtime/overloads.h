// The runtime API's C++ forms: they take typed pointers, kernels and symbols, and call the C ones.
#pragma once

#define CUDAVET_TYPED template <class T> static inline cudaError_t

CUDAVET_TYPED cudaMalloc(T **out, size_t size) { return cudaMalloc((void **)out, size); }
CUDAVET_TYPED cudaMallocManaged(T **out, size_t size, unsigned flags = cudaMemAttachGlobal)
{ return cudaMallocManaged((void **)out, size, flags); }
CUDAVET_TYPED cudaMallocPitch(T **out, size_t *pitch, size_t width, size_t height)
{ return cudaMallocPitch((void **)out, pitch, width, height); }
CUDAVET_TYPED cudaMallocAsync(T **out, size_t size, cudaStream_t stream)
{ return cudaMallocAsync((void **)out, size, stream); }
CUDAVET_TYPED cudaMallocAsync(T **out, size_t size, cudaMemPool_t pool, cudaStream_t stream)
{ return cudaMallocFromPoolAsync((void **)out, size, pool, stream); }
CUDAVET_TYPED cudaMallocFromPoolAsync(T **out, size_t size, cudaMemPool_t pool, cudaStream_t stream)
{ return cudaMallocFromPoolAsync((void **)out, size, pool, stream); }
CUDAVET_TYPED cudaHostAlloc(T **out, size_t size, unsigned flags)
{ return cudaHostAlloc((void **)out, size, flags); }
CUDAVET_TYPED cudaMallocHost(T **out, size_t size, unsigned flags = 0)
{ return cudaHostAlloc((void **)out, size, flags); }
CUDAVET_TYPED cudaHostGetDevicePointer(T **out, void *host, unsigned flags)
{ return cudaHostGetDevicePointer((void **)out, host, flags); }
CUDAVET_TYPED cudaStreamAttachMemAsync(cudaStream_t stream, T *memory, size_t size = 0,
    unsigned flags = cudaMemAttachSingle)
{ return cudaStreamAttachMemAsync(stream, (void *)memory, size, flags); }

static inline cudaError_t cudaEventCreate(cudaEvent_t *out, unsigned flags)
{ return cudaEventCreateWithFlags(out, flags); }
static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *out, cudaGraph_t graph,
    cudaGraphNode_t *, char *, size_t)
{ return cudaGraphInstantiate(out, graph, 0); }
static inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
    cudaGraphNode_t *node, cudaGraphExecUpdateResult *result)
{
    cudaGraphExecUpdateResultInfo info = cudaGraphExecUpdateResultInfo();
    cudaError_t status = cudaGraphExecUpdate(executable, graph, &info);
    if (node) *node = info.errorNode;
    if (result) *result = info.result;
    return status;
}

// Symbols, which C++ names by reference.
CUDAVET_TYPED cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{ return cudaMemcpyToSymbol((const void *)&symbol, from, size, offset, kind); }
CUDAVET_TYPED cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size,
    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0)
{ return cudaMemcpyToSymbolAsync((const void *)&symbol, from, size, offset, kind, stream); }
CUDAVET_TYPED cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{ return cudaMemcpyFromSymbol(to, (const void *)&symbol, size, offset, kind); }
CUDAVET_TYPED cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0)
{ return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, size, offset, kind, stream); }
CUDAVET_TYPED cudaGetSymbolAddress(void **out, const T &symbol)
{ return cudaGetSymbolAddress(out, (const void *)&symbol); }
CUDAVET_TYPED cudaGetSymbolSize(size_t *out, const T &symbol)
{ return cudaGetSymbolSize(out, (const void *)&symbol); }

// Kernels.
CUDAVET_TYPED cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
    size_t shared = 0, cudaStream_t stream = 0)
{ return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream); }
CUDAVET_TYPED cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
    size_t shared = 0, cudaStream_t stream = 0)
{ return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared, stream); }
CUDAVET_TYPED cudaFuncGetAttributes(cudaFuncAttributes *out, T *kernel)
{ return cudaFuncGetAttributes(out, (const void *)kernel); }
CUDAVET_TYPED cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value)
{ return cudaFuncSetAttribute((const void *)kernel, attribute, value); }
CUDAVET_TYPED cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config)
{ return cudaFuncSetCacheConfig((const void *)kernel, config); }
CUDAVET_TYPED cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config)
{ return cudaFuncSetSharedMemConfig((const void *)kernel, config); }
CUDAVET_TYPED cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *out, T kernel, int block,
    size_t shared)
{ return cudaOccupancyMaxActiveBlocksPerMultiprocessor(out, (const void *)kernel, block, shared); }
CUDAVET_TYPED cudaOccupancyMaxActiveClusters(int *out, T *kernel, const cudaLaunchConfig_t *config)
{ return cudaOccupancyMaxActiveClusters(out, (const void *)kernel, config); }
CUDAVET_TYPED cudaOccupancyMaxPotentialClusterSize(int *out, T *kernel,
    const cudaLaunchConfig_t *config)
{ return cudaOccupancyMaxPotentialClusterSize(out, (const void *)kernel, config); }

// Suggests the largest block that the kernel allows, which is valid if not always the fastest.
CUDAVET_TYPED cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, T kernel, size_t shared = 0,
    int limit = 0)
{
    cudaFuncAttributes attributes;
    cudaError_t status = cudaFuncGetAttributes(&attributes, (const void *)kernel);
    if (status != cudaSuccess) return status;
    *block = limit && limit < attributes.maxThreadsPerBlock ? limit : attributes.maxThreadsPerBlock;
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(grid, kernel, *block, shared);
}
template <class Size, class T> cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *,
    int *, T, Size, int = 0);

#if __cplusplus >= 201103L
template <class... Parameters, class... Arguments> static inline cudaError_t cudaLaunchKernelEx(
    const cudaLaunchConfig_t *config, void (*kernel)(Parameters...), Arguments &&...arguments)
{
    struct Converted {
        static cudaError_t launch(const cudaLaunchConfig_t *how, const void *what, Parameters... values)
        { void *addresses[] = {(void *)&values..., 0}; return cudaLaunchKernelExC(how, what, addresses); }
    };
    return Converted::launch(config, (const void *)kernel, arguments...);
}
#endif

// Channel formats, by element type.
template <class T> inline cudaChannelFormatDesc cudaCreateChannelDesc()
{ return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone); }

#define CUDAVET_CHANNEL(T, count, kind) \
    template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<T>() \
    { \
        int bits = 8 * sizeof(T) / count; \
        return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0, \
            count > 2 ? bits : 0, cudaChannelFormatKind##kind); \
    }
#define CUDAVET_CHANNELS(T, vector, kind) \
    CUDAVET_CHANNEL(T, 1, kind) CUDAVET_CHANNEL(vector##1, 1, kind) \
    CUDAVET_CHANNEL(vector##2, 2, kind) CUDAVET_CHANNEL(vector##4, 4, kind)

CUDAVET_CHANNEL(char, 1, Signed)
CUDAVET_CHANNELS(signed char, char, Signed)
CUDAVET_CHANNELS(unsigned char, uchar, Unsigned)
CUDAVET_CHANNELS(short, short, Signed)
CUDAVET_CHANNELS(unsigned short, ushort, Unsigned)
CUDAVET_CHANNELS(int, int, Signed)
CUDAVET_CHANNELS(unsigned, uint, Unsigned)
CUDAVET_CHANNELS(float, float, Float)

static inline cudaChannelFormatDesc cudaCreateChannelDescHalf()
{ return cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat); }
