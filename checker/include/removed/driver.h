// The driver API as programs written before CUDA 13 call it.
#pragma once

#include "overload.h"

#ifdef __cplusplus
extern "C" {
#endif
CUresult cuCtxCreate_v2(CUcontext *, unsigned, CUdevice);
CUresult cuCtxCreate_v3(CUcontext *, CUexecAffinityParam *, int, unsigned, CUdevice);
#ifdef __cplusplus
}
#endif

#if defined(__cplusplus)
// Only calls find a friend, through their arguments, so the name alone still means one function:
// driver programs pass it to templates and to decltype.
extern "C++" struct CUctx_st {
    friend CUresult cuCtxCreate(CUcontext *out, unsigned flags, CUdevice device)
    { return cuCtxCreate_v2(out, flags, device); }
};
#elif defined(CUDAVET_OLD_FORM)
CUDAVET_OLD_FORM(CUresult) cuCtxCreate(CUcontext *out, unsigned flags, CUdevice device)
{ return cuCtxCreate_v2(out, flags, device); }

static __inline__ CUmemLocation cudavet_driver_location(CUdevice device)
{
    CUmemLocation location = {device < 0 ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE, device};
    return location;
}
CUDAVET_OLD_FORM(CUresult) cuMemPrefetchAsync(CUdeviceptr memory, size_t size, CUdevice device,
    CUstream stream)
{ return cuMemPrefetchAsync(memory, size, cudavet_driver_location(device), 0, stream); }
CUDAVET_OLD_FORM(CUresult) cuMemAdvise(CUdeviceptr memory, size_t size, CUmem_advise advice,
    CUdevice device)
{ return cuMemAdvise(memory, size, advice, cudavet_driver_location(device)); }
#else
#define CUDAVET_FIFTH(first, second, third, fourth, fifth, ...) fifth
#define cuCtxCreate_v4(...) CUDAVET_FIFTH(__VA_ARGS__, cuCtxCreate_v4, cuCtxCreate_v2, )(__VA_ARGS__)
#endif
