// win32.cpp with POSIX threads, so that it can also be built and run here.
#include "../check.h"

#include <cuda_runtime_api.h>
#include <pthread.h>

enum { COUNT = 1024 };
static float host_samples[COUNT];
static float *device_samples;

static void *upload(void *unused)
{
    CHECK(cudaMemcpy(device_samples, host_samples, sizeof host_samples, cudaMemcpyHostToDevice));
    return unused;
}

int main(void)
{
    pthread_t thread;
    CHECK(cudaMalloc((void **)&device_samples, sizeof host_samples));
    if (pthread_create(&thread, NULL, upload, NULL) == 0)
        pthread_join(thread, NULL);
    CHECK(cudaFree(device_samples));
    return 0;
}
