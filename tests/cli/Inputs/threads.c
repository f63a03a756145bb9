#include <cuda_runtime.h>
#include <pthread.h>

static void *clear(void *data)
{
    return cudaMemset(data, 0, 64) == cudaSuccess ? data : NULL;
}

int main(void)
{
    void *data;
    pthread_t thread;
    if (cudaMalloc(&data, 64) != cudaSuccess)
        return 1;
    pthread_create(&thread, NULL, clear, data);
    pthread_join(thread, NULL);
    return cudaFree(data) != cudaSuccess;
}
