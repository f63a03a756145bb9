// One entry point makes a context and an event in it; another destroys the context first and the event afterwards.
// gpus: 1
#include <cuda.h>
#include <stdlib.h>

#define NEED(call) do { if ((call) != CUDA_SUCCESS) exit(1); } while (0)

static CUcontext home;
static CUevent tick;

void timer_start(void)
{
    if (!home) {
        const char *choice = getenv("TIMER_GPU");
        CUdevice device;
        NEED(cuInit(0));
        NEED(cuDeviceGet(&device, choice ? atoi(choice) : 0));
        NEED(cuCtxCreate(&home, NULL, 0, device));
        NEED(cuEventCreate(&tick, 0));
    }
    NEED(cuEventRecord(tick, 0));
}

static void drop_context(void)
{
    if (home)
        NEED(cuCtxDestroy(home)); // BUG: destroyed-context
    home = NULL;
}

void timer_shutdown(void)
{
#ifndef FIXED
    drop_context();
#endif
    if (tick)
        NEED(cuEventDestroy(tick)); // BUG: destroyed-context
    tick = NULL;
    drop_context();
}
