// A kernel gained a parameter but one launcher still builds the old argument list, so cuLaunchKernel reads past the end of it.
// gpus: 1
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)
#define CU(call) do { CUresult r_ = (call); if (r_ != CUDA_SUCCESS) { \
    std::fprintf(stderr, "driver error %d\n", int(r_)); std::exit(1); } } while (0)

__global__ void transpose(const float* in, float* out, unsigned rows, unsigned columns, unsigned total) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < total) out[(i % columns) * rows + i / columns] = in[i];
}

static void launch(CUfunction function, unsigned threads, std::vector<void*> arguments) {
    CU(cuLaunchKernel(function, (threads + 127) / 128, 1, 1, 128, 1, 1, 0, nullptr, arguments.data(), nullptr)); // BUG: launch-arguments
    CU(cuCtxSynchronize());
}

static void transpose_on_device(CUdeviceptr in, CUdeviceptr out, unsigned rows, unsigned columns) {
    cudaFunction_t function;
    OK(cudaGetFuncBySymbol(&function, reinterpret_cast<const void*>(transpose)));
    unsigned total = rows * columns;
#ifdef FIXED
    launch(function, total, {&in, &out, &rows, &columns, &total});
#else
    launch(function, total, {&in, &out, &rows, &columns}); // BUG: launch-arguments
#endif
}

int main() {
    OK(cudaSetDevice(0));
    float host[6] = {1, 2, 3, 4, 5, 6};
    CUdeviceptr in, out;
    CU(cuMemAlloc(&in, sizeof host));
    CU(cuMemAlloc(&out, sizeof host));
    CU(cuMemcpyHtoD(in, host, sizeof host));
    transpose_on_device(in, out, 2, 3);
    CU(cuMemcpyDtoH(host, out, sizeof host));
    CU(cuMemFree(out));
    CU(cuMemFree(in));
    return host[1] == 4 ? 0 : 2;
}
