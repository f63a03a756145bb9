// NVTX's marks and ranges. With no profiler attached they do nothing, so these do nothing.
// CUDA 12.9 moved the header into nvtx3/; this one serves both names.
#pragma once

#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };
typedef uint64_t nvtxRangeId_t;

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union { uint64_t ullValue; int64_t llValue; double dValue; } payload;
    int32_t messageType;
    union { const char *ascii; } message;
} nvtxEventAttributes_t;

#define CUDAVET_NVTX(Result, name, Subject) \
    static __inline__ Result nvtx##name(Subject subject) { (void)subject; return (Result)0; }
#define CUDAVET_NVTX_NAME(name, Subject) \
    static __inline__ void nvtxName##name##A(Subject subject, const char *text) { (void)subject, (void)text; }

CUDAVET_NVTX(int, MarkA, const char *)
CUDAVET_NVTX(int, MarkEx, const nvtxEventAttributes_t *)
CUDAVET_NVTX(int, RangePushA, const char *)
CUDAVET_NVTX(int, RangePushEx, const nvtxEventAttributes_t *)
CUDAVET_NVTX(nvtxRangeId_t, RangeStartA, const char *)
CUDAVET_NVTX(nvtxRangeId_t, RangeStartEx, const nvtxEventAttributes_t *)
CUDAVET_NVTX(int, RangeEnd, nvtxRangeId_t)
static __inline__ int nvtxRangePop(void) { return 0; }
CUDAVET_NVTX_NAME(OsThread, uint32_t)
CUDAVET_NVTX_NAME(CudaDevice, int)
CUDAVET_NVTX_NAME(CudaStream, const void *)
CUDAVET_NVTX_NAME(CudaEvent, const void *)

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
