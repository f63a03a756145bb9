// The primary context is released before its memory. An unrelated function from another library is called in between.
// gpus: 1
#include <cuda.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != CUDA_SUCCESS) exit(1); } while (0)

extern "C" int bus_probe(int) __attribute__((weak));

int main() {
    CUdevice device;
    CUcontext context;
    CUdeviceptr block;
    OK(cuInit(0));
    OK(cuDeviceGet(&device, 0));
    OK(cuDevicePrimaryCtxRetain(&context, device));
    OK(cuCtxSetCurrent(context));
    OK(cuMemAlloc(&block, 64));
    if (bus_probe) bus_probe(0);
#ifdef FIXED
    OK(cuMemFree(block));
    OK(cuDevicePrimaryCtxRelease(device));
#else
    OK(cuDevicePrimaryCtxRelease(device));
    OK(cuMemFree(block)); // BUG: destroyed-context
#endif
}
