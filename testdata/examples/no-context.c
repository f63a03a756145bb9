// A worker thread calls the driver with no current context: the one that main created is current
// only on main's own thread. Build with -DFIXED for the correct program.
#include <cuda.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void must(CUresult status)
{
    if (status != CUDA_SUCCESS) {
        fprintf(stderr, "CUDA error %d\n", status);
        exit(1);
    }
}

static void *clear_frame(void *context)
{
    CUdeviceptr frame;
#ifdef FIXED
    must(cuCtxSetCurrent(context));
#endif
    must(cuMemAlloc(&frame, 4096));
    must(cuMemsetD8(frame, 0, 4096));
    must(cuMemFree(frame));
    return context;
}

int main(void)
{
    CUcontext context;
    pthread_t worker;
    must(cuInit(0));
    must(cuCtxCreate(&context, NULL, 0, 0));
    if (pthread_create(&worker, NULL, clear_frame, context) == 0)
        pthread_join(worker, NULL);
    must(cuCtxDestroy(context));
    return 0;
}
