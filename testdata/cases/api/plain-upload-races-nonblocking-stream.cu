// A plain copy from pageable memory may return before it lands, and the kernel that reads it runs on a non-blocking stream.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdlib>

static void need(cudaError_t e) { if (e != cudaSuccess) std::exit(1); }

__global__ void last_of(const int* in, int n, int* out) { *out = in[n - 1]; }

int final_item(const int* items, int n) {
    cudaStream_t side;
    int *in, *out, answer;
    need(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking));
    need(cudaMalloc(&in, n * sizeof(int)));
    need(cudaMalloc(&out, sizeof(int)));
    need(cudaMemcpy(in, items, n * sizeof(int), cudaMemcpyHostToDevice)); // BUG: stream-race
#ifdef FIXED
    need(cudaStreamSynchronize(0));
#endif
    last_of<<<1, 1, 0, side>>>(in, n, out); // BUG: stream-race
    need(cudaGetLastError());
    need(cudaMemcpyAsync(&answer, out, sizeof answer, cudaMemcpyDeviceToHost, side));
    need(cudaStreamSynchronize(side));
    need(cudaFree(in));
    need(cudaFree(out));
    need(cudaStreamDestroy(side));
    return answer;
}

#ifdef DRIVER
int main() {
    static int items[1 << 18];
    for (int round = 1; round <= 200; round++) {
        items[(1 << 18) - 1] = round;
        if (final_item(items, 1 << 18) != round) return 1;
    }
}
#endif
