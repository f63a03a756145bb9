// An operator uploads its strides from a local array. That is safe when run eagerly, but a captured copy reads the dead array at each replay.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)

__global__ void locate(const int* strides, int* out) {
    *out = 2 * strides[0] + 3 * strides[1] + strides[2];
}

struct Context {
    cudaStream_t stream;
    int* device_strides;
    std::vector<std::vector<int>> kept;

    void upload(int* to, const int* from, size_t count) {
#ifdef FIXED
        cudaStreamCaptureStatus capture;
        OK(cudaStreamIsCapturing(stream, &capture));
        if (capture == cudaStreamCaptureStatusActive) {
            kept.emplace_back(from, from + count);
            from = kept.back().data();
        }
#endif
        OK(cudaMemcpyAsync(to, from, count * sizeof(int), cudaMemcpyHostToDevice, stream)); // BUG: dangling-host-data
    }
};

static void index_op(Context& context, int rows, int columns, int* out) {
    int strides[3] = {rows * columns, columns, 1};
    context.upload(context.device_strides, strides, 3); // BUG: dangling-host-data
    locate<<<1, 1, 0, context.stream>>>(context.device_strides, out);
    OK(cudaGetLastError());
}

int main() {
    Context context;
    int *out, seen = 0;
    OK(cudaStreamCreate(&context.stream));
    OK(cudaMalloc(&context.device_strides, 3 * sizeof(int)));
    OK(cudaMalloc(&out, sizeof(int)));
    index_op(context, 4, 5, out);
    OK(cudaStreamSynchronize(context.stream));

    cudaGraph_t graph;
    cudaGraphExec_t exec;
    OK(cudaStreamBeginCapture(context.stream, cudaStreamCaptureModeGlobal));
    index_op(context, 4, 5, out);
    OK(cudaStreamEndCapture(context.stream, &graph));
    OK(cudaGraphInstantiate(&exec, graph, 0));
    OK(cudaGraphLaunch(exec, context.stream)); // BUG: dangling-host-data
    OK(cudaStreamSynchronize(context.stream));
    OK(cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost));
    OK(cudaGraphExecDestroy(exec));
    OK(cudaGraphDestroy(graph));
    OK(cudaFree(out));
    OK(cudaFree(context.device_strides));
    OK(cudaStreamDestroy(context.stream));
    return seen == 56 ? 0 : 2;
}
