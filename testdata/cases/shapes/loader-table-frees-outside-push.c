// A player calls the driver through a table, and frees a frame after popping the frame's context.
#include <cuda.h>
#include "../../examples/check.h"

typedef struct {
    CUresult (*cuCtxPushCurrent)(CUcontext);
    CUresult (*cuCtxPopCurrent)(CUcontext *);
    CUresult (*cuMemAlloc)(CUdeviceptr *, size_t);
    CUresult (*cuMemFree)(CUdeviceptr);
} Driver;
static const Driver driver = {cuCtxPushCurrent, cuCtxPopCurrent, cuMemAlloc, cuMemFree};
typedef struct { const Driver *cu; CUcontext context; CUdeviceptr frames[3]; } Pool;
static void pool_open(Pool *pool)
{
    CUcontext old;
    CHECK(pool->cu->cuCtxPushCurrent(pool->context));
    for (int i = 0; i < 3; i++) CHECK(pool->cu->cuMemAlloc(&pool->frames[i], 4096));
    CHECK(pool->cu->cuCtxPopCurrent(&old));
}
static void pool_close(Pool *pool)
{
#ifdef FIXED
    CUcontext old;
    CHECK(pool->cu->cuCtxPushCurrent(pool->context));
#endif
    for (int i = 0; i < 3; i++) CHECK(pool->cu->cuMemFree(pool->frames[i])); // BUG: cross-context-free
#ifdef FIXED
    CHECK(pool->cu->cuCtxPopCurrent(&old));
#endif
}
int main(void)
{
    Pool *pool = calloc(1, sizeof *pool);
    CUcontext display;
    if (!pool) return 2;
    pool->cu = &driver;
    CHECK(cuInit(0));
    CHECK(cuCtxCreate(&pool->context, NULL, 0, 0));
    CHECK(cuCtxPopCurrent(NULL));
    CHECK(cuCtxCreate(&display, NULL, 0, 0));
    pool_open(pool);
    pool_close(pool);
    CHECK(cuCtxDestroy(display));
    CHECK(cuCtxDestroy(pool->context));
    free(pool);
    return 0;
}
