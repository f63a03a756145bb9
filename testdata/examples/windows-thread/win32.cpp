// A Windows program allocates in main and copies on another thread. It is checked on Linux, with
// neither Windows's headers nor the one that defined CUDA_SAFE_CALL. It is correct today, and an
// error with --target=legacy.
#include <windows.h>
#include <process.h>
#include <cuda_runtime.h>
#include <cutil.h>

static const int COUNT = 1024;
static float host_samples[COUNT];
static float *device_samples;

static unsigned __stdcall Upload(void *)
{
    CUDA_SAFE_CALL(cudaMemcpy(device_samples, host_samples, sizeof host_samples, cudaMemcpyHostToDevice));
    return 0;
}

int main()
{
    CUDA_SAFE_CALL(cudaMalloc((void **)&device_samples, sizeof host_samples));
    unsigned id;
    HANDLE thread = (HANDLE)_beginthreadex(NULL, 0, Upload, NULL, 0, &id);
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    CUDA_SAFE_CALL(cudaFree(device_samples));
    return 0;
}
