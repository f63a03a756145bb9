// A library method reads its pinned member before the copy into it has finished, on both sides of a precision flag.
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Totals {
    void *host, *device;
    cudaStream_t queue;
    bool wide;
    void open(bool use_doubles);
    double fetch();
};

void Totals::open(bool use_doubles) {
    wide = use_doubles;
    OK(cudaMallocHost(&host, 8));
    OK(cudaMalloc(&device, 8));
    OK(cudaStreamCreate(&queue));
}

double Totals::fetch() {
    OK(cudaMemcpyAsync(host, device, 8, cudaMemcpyDeviceToHost, queue));
#ifdef FIXED
    OK(cudaStreamSynchronize(queue));
#endif
    if (wide) return *(double *)host; // BUG: unsynchronized-access
    return *(float *)host;            // BUG: unsynchronized-access
}
