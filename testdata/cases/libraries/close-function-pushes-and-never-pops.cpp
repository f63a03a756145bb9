// A library function pushes a context only to free a block, and returns without popping it.
// gpus: 1
#include <cuda.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != CUDA_SUCCESS) exit(1); } while (0)

struct Session { CUcontext context; CUdeviceptr block; };

void session_close(Session *session) {
    OK(cuCtxPushCurrent(session->context)); // BUG: unbalanced-context
    OK(cuMemFree(session->block));
#ifdef FIXED
    CUcontext popped;
    OK(cuCtxPopCurrent(&popped));
#endif
} // BUG: unbalanced-context
