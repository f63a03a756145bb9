// The same in C, on Windows.
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <omp.h>
#include <process.h>
#include <windows.h>

static unsigned __stdcall work(void *context)
{
    struct cudaDeviceProp device;
    return cuCtxCreate(context, 0, omp_get_thread_num()) || cudaGetDeviceProperties(&device, 0) ||
           device.clockRate < 1 || cudaThreadSynchronize();
}

DWORD start(CUcontext *context)
{
    return WaitForSingleObject((HANDLE)_beginthreadex(NULL, 0, work, context, 0, NULL), INFINITE);
}
