// An operator clears its workspace without passing the stream, so the clear runs on the default stream and races with its kernel on a non-blocking one.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)

__global__ void busy() {
    for (int i = 0; i < 200; ++i) __nanosleep(500000);
}

__global__ void tally(int* counters, int slots) {
    atomicAdd(&counters[threadIdx.x % slots], 1);
}

template <int Slots>
class SplitReduce {
    int* workspace_ = nullptr;

public:
    static size_t workspace_bytes() { return Slots * sizeof(int); }

    cudaError_t prepare(void* workspace, cudaStream_t stream = nullptr) {
        workspace_ = static_cast<int*>(workspace);
#ifdef FIXED
        return cudaMemsetAsync(workspace_, 0, workspace_bytes(), stream);
#else
        return cudaMemsetAsync(workspace_, 0, workspace_bytes()); // BUG: stream-race
#endif
    }
    cudaError_t launch(cudaStream_t stream = nullptr) {
        tally<<<1, 256, 0, stream>>>(workspace_, Slots); // BUG: stream-race
        return cudaGetLastError();
    }
    cudaError_t operator()(void* workspace, cudaStream_t stream = nullptr) {
        cudaError_t status = prepare(workspace, stream);
        return status == cudaSuccess ? launch(stream) : status;
    }
};

int main() {
    using Op = SplitReduce<8>;
    cudaStream_t stream;
    void* workspace;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cudaMalloc(&workspace, Op::workspace_bytes()));
    busy<<<1, 1>>>();
    OK(cudaGetLastError());
    Op op;
    OK(op(workspace, stream));
    OK(cudaDeviceSynchronize());
    int first = 0;
    OK(cudaMemcpy(&first, workspace, sizeof first, cudaMemcpyDeviceToHost));
    OK(cudaFree(workspace));
    OK(cudaStreamDestroy(stream));
    return first == 32 ? 0 : 2;
}
