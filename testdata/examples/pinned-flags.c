// Pinned memory with each of cudaHostAlloc's flags. Compare the default target with
// --target=no-uva, and each with -DMAP_HOST.
#include "check.h"

#include <cuda_runtime_api.h>

enum { BYTES = 4096 };

static int *pin(unsigned flags)
{
    void *host;
    CHECK(cudaHostAlloc(&host, BYTES, flags));
    return host;
}

int main(void)
{
#ifdef MAP_HOST
    CHECK(cudaSetDeviceFlags(cudaDeviceMapHost));
#endif
    int *plain = pin(cudaHostAllocDefault);
    int *portable = pin(cudaHostAllocPortable);
    int *mapped = pin(cudaHostAllocMapped);
    int *combined = pin(cudaHostAllocWriteCombined);
    void *view, *remote;

    CHECK(cudaHostGetDevicePointer(&view, mapped, 0));
    CHECK(cudaHostGetDevicePointer(&view, portable, 0));

    combined[0] = 1;
    printf("%d\n", combined[0]);

    CHECK(cudaSetDevice(1));
    CHECK(cudaMalloc(&remote, BYTES));
    CHECK(cudaMemcpy(remote, portable, BYTES, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(remote, plain, BYTES, cudaMemcpyHostToDevice));
    CHECK(cudaFree(remote));
    CHECK(cudaSetDevice(0));

    CHECK(cudaFreeHost(combined));
    CHECK(cudaFreeHost(mapped));
    CHECK(cudaFreeHost(portable));
    CHECK(cudaFree(plain));
    return 0;
}
