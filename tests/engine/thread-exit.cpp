// What a thread leaves behind is lost where it exits, unless a destructor may release it.
// RUN: %expect %s
#include "check.h"

#include <cuda_runtime.h>
#include <pthread.h>

struct OwnedEvent {
    cudaEvent_t event;
    OwnedEvent()
    {
        CHECK(cudaEventCreate(&event));
    }
    ~OwnedEvent()
    {
        CHECK(cudaEventDestroy(event));
    }
};

static void *work(void *)
{
    OwnedEvent owned;
    cudaEvent_t bare;
    CHECK(cudaEventCreate(&bare));
    pthread_exit(nullptr); // warning: leak
}

static void *work_tidily(void *)
{
    OwnedEvent owned;
    pthread_exit(nullptr);
}

int main()
{
    pthread_t first, second;
    pthread_create(&first, nullptr, work, nullptr);
    pthread_create(&second, nullptr, work_tidily, nullptr);
    pthread_join(first, nullptr);
    pthread_join(second, nullptr);
    CHECK(cudaDeviceSynchronize());
}
