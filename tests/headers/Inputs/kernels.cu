// What nvcc lets a .cu file use, much of it with no #include.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <vector>

__managed__ int total;
__constant__ float weights[4];

template <class T> __global__ void __launch_bounds__(256) sum(const __grid_constant__ int n, const T *in, T *out)
{
    auto warp = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
    T value = __ldcs(in + min(threadIdx.x, n)) * rsqrtf(weights[0]) + __expf(sqrt(2.0f));
    value += __half2float(__float2half(value)) + __bfloat162float(__float2bfloat16(value));
    value += __shfl_down_sync(~0u, value, warpSize / 2);
    __syncthreads();
    atomicAdd(out, cooperative_groups::reduce(warp, value, cooperative_groups::plus<T>()));
    assert(n > 0);
    printf("%f\n", value);
}

cudaError_t launch(const std::vector<float> &scale, const float *in, float *out, int n)
{
    if (cudaError_t status = cudaMemcpyToSymbol(weights, scale.data(), sizeof weights))
        return status;
    sum<<<dim3(max(1, n / 256), ceil(0.5)), 256>>>(n, in, out);
    return cudaGetLastError();
}
