// Main selects device 1, but the current device is per thread: the worker is left on device 0.
// Build with -DFIXED for the correct program.
#include "check.h"

#include <cuda_runtime_api.h>
#include <pthread.h>

enum { DEVICE = 1, BYTES = 1024 };

static void *fetch(void *samples)
{
    static char host[BYTES];
#ifdef FIXED
    CHECK(cudaSetDevice(DEVICE));
#endif
    CHECK(cudaMemcpy(host, samples, BYTES, cudaMemcpyDeviceToHost));
    return NULL;
}

int main(void)
{
    void *samples;
    pthread_t worker;
    CHECK(cudaSetDevice(DEVICE));
    CHECK(cudaMalloc(&samples, BYTES));
    if (pthread_create(&worker, NULL, fetch, samples) == 0)
        pthread_join(worker, NULL);
    CHECK(cudaFree(samples));
    return 0;
}
