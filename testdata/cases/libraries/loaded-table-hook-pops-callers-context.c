// A library calls the driver through a table filled by dlsym; a hook pops the context when it fails, and its caller pops again.
// gpus: 1
#include <cuda.h>
#include <dlfcn.h>
#include <stddef.h>

struct driver {
    CUresult (*enter)(CUcontext);
    CUresult (*leave)(CUcontext *);
    CUresult (*obtain)(CUdeviceptr *, size_t);
};

struct canvas {
    struct driver api;
    CUcontext context;
    CUdeviceptr pixels;
    int (*prepare)(struct canvas *, size_t);
};

static int prepare_linear(struct canvas *c, size_t bytes)
{
    if (c->api.obtain(&c->pixels, bytes) == CUDA_SUCCESS)
        return 0;
#ifndef FIXED
    CUcontext was;
    if (c->api.leave(&was) != CUDA_SUCCESS) // BUG: unbalanced-context
        return -2;
#endif
    return -1;
}

int canvas_open(struct canvas *c, CUcontext context)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library)
        return -1;
    c->api.enter = (CUresult (*)(CUcontext))dlsym(library, "cuCtxPushCurrent_v2");
    c->api.leave = (CUresult (*)(CUcontext *))dlsym(library, "cuCtxPopCurrent_v2");
    c->api.obtain = (CUresult (*)(CUdeviceptr *, size_t))dlsym(library, "cuMemAlloc_v2");
    c->context = context;
    c->prepare = prepare_linear;
    return c->api.enter && c->api.leave && c->api.obtain ? 0 : -1;
}

int canvas_size(struct canvas *c, size_t bytes)
{
    CUcontext was;
    if (c->api.enter(c->context) != CUDA_SUCCESS)
        return -2;
    int result = c->prepare(c, bytes);
    if (c->api.leave(&was) != CUDA_SUCCESS) // BUG: unbalanced-context
        return -2;
    return result;
}
