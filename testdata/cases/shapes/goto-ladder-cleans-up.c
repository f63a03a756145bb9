// Every failure unwinds exactly what has been set up.
#include <cuda.h>
#include "../../examples/check.h"

static int convert(CUcontext context, size_t bytes)
{
    int result = -1;
    void *host;
    CUdeviceptr device;
    CUstream stream;
    if (cuCtxPushCurrent(context)) goto out;
    if (cuMemAllocHost(&host, bytes)) goto pop;
    if (cuMemAlloc(&device, bytes)) goto free_host;
    if (cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING)) goto free_device;
    if (!cuMemcpyDtoHAsync(host, device, bytes, stream) && !cuStreamSynchronize(stream))
        result = *(char *)host;
    (void)cuStreamDestroy(stream);
free_device:
    (void)cuMemFree(device);
free_host:
    (void)cuMemFreeHost(host);
pop:
    (void)cuCtxPopCurrent(NULL);
out:
    return result;
}
int main(void)
{
    CUcontext context;
    CHECK(cuInit(0));
    CHECK(cuDevicePrimaryCtxRetain(&context, 0));
    for (size_t bytes = 1 << 20; bytes && convert(context, bytes) < 0; bytes /= 2) {}
    CHECK(cuDevicePrimaryCtxRelease(0));
    return 0;
}
