// RUN: %expect %s
// RUN: %if nvcc %{ %expect %s --cuda-path=%toolkit %}
#include "check.h"

#include <cuda.h>

enum { COUNT = 256, BYTES = COUNT * sizeof(int) };

struct List {
    int count;
    int *items;
};

__global__ void tick() {}
__global__ void fill(int *out) { out[threadIdx.x] = 1; }
__global__ void square(int *out, const int *in) { out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x]; }
__global__ void first_item(int *out, const List *list) { *out = list->items[0]; }

__global__ void clear(int *out, size_t count)
{
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = 0;
}

__global__ void clear_strided(int *out, int count)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        out[i] = 0;
}

__global__ void clear_halves(int *out, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && i % 2 == 0)
        out[i / 2] = 0;
}

template <int> __global__ void tiled(int *out)
{
    __shared__ volatile int tile[10000];
    tile[threadIdx.x] = 7;
    *out = tile[0];
}

struct Buffers {
    int *data, *other;

    Buffers()
    {
        CHECK(cudaMalloc(&data, BYTES));
        CHECK(cudaMalloc(&other, BYTES));
    }
    ~Buffers()
    {
        CHECK(cudaGetLastError());
        CHECK(cudaFree(data));
        CHECK(cudaFree(other));
    }
};

static void wrong_empty_grid()
{
    int count = 100;
    tick<<<count / COUNT, COUNT>>>(); // check error: invalid-launch // run note: invalid-launch
    CHECK(cudaGetLastError());
}

static void wrong_square_block()
{
    tick<<<1, dim3(64, 64)>>>(); // check error: invalid-launch // run warning: invalid-launch
    CHECK(*cudaGetErrorName(cudaGetLastError()));
}

static void wrong_tall_grid()
{
    CHECK(cudaLaunchKernel((void *)tick, dim3(1, 65536), 1, nullptr, 0, 0)); // check error: invalid-launch // run note: invalid-launch
}

static void wrong_configured_block()
{
    cudaLaunchConfig_t config = {};
    config.gridDim = dim3(1);
    config.blockDim = dim3(2048);
    CHECK(cudaLaunchKernelExC(&config, (void *)tick, nullptr)); // check error: invalid-launch // run note: invalid-launch
}

// Not run: a refusal is a note.
static void right_tries_smaller_blocks()
{
    cudaError_t status = cudaErrorUnknown;
    for (int threads = 4096; status != cudaSuccess; threads /= 2) {
        tick<<<1, threads>>>();
        status = cudaGetLastError();
    }
}

static void right_largest_shapes()
{
    tick<<<dim3(1, 2), dim3(32, 32)>>>();
    tick<<<1, dim3(1, 1, 64), 48 << 10>>>();
    CHECK(cudaGetLastError());
}

static void wrong_shared_memory_sum()
{
    Buffers b;
    tiled<0><<<1, 32, 20000>>>(b.data); // check error: invalid-launch // run note: invalid-launch
}

static void right_shared_memory_raised()
{
    Buffers b;
    CHECK(cudaFuncSetAttribute(tiled<1>, cudaFuncAttributeMaxDynamicSharedMemorySize, 20000));
    tiled<1><<<1, 32, 20000>>>(b.data);
}

static void wrong_shared_memory_raised_on_another_device()
{
    CHECK(cudaSetDevice(1));
    CHECK(cudaFuncSetAttribute(tick, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
    CHECK(cudaSetDevice(0));
    tick<<<1, 32, 65536>>>(); // check error: invalid-launch // run note: invalid-launch
    CHECK(cudaGetLastError());
}

// Not run: CUDA reads the stack beyond the array.
static void wrong_too_few_arguments()
{
    Buffers b;
    void *arguments[] = {&b.data};
    CHECK(cudaLaunchKernel((void *)clear, 1, COUNT, arguments, 0, 0)); // error: launch-arguments
}

// Not run: CUDA reads the stack beyond the variable.
static void wrong_narrow_argument()
{
    Buffers b;
    int count = COUNT;
    void *arguments[] = {&b.data, &count};
    CHECK(cudaLaunchKernel((void *)clear, 1, COUNT, arguments, 0, 0)); // error: launch-arguments
}

static void wrong_pointer_for_its_address()
{
    Buffers b;
    void *arguments[] = {b.data};
    CHECK(cudaLaunchKernel((void *)fill, 1, COUNT, arguments, 0, 0)); // error: launch-arguments
}

static void right_arguments()
{
    Buffers b;
    size_t count = COUNT;
    void *arguments[] = {&b.data, &count};
    CHECK(cudaLaunchKernel((void *)clear, 1, COUNT, arguments, 0, 0));
}

static void right_null_for_no_elements()
{
    int *none = nullptr;
    size_t count = 0;
    void *arguments[] = {&none, &count};
    CHECK(cudaLaunchKernel((void *)clear, 1, COUNT, arguments, 0, 0));
}

static void wrong_node_of_freed_memory()
{
    int *gone;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    CHECK(cudaMalloc(&gone, BYTES));
    CHECK(cudaFree(gone));
    void *arguments[] = {&gone};
    cudaKernelNodeParams params = {(void *)fill, 1, COUNT, 0, arguments, nullptr};
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params)); // error: use-after-free
    CHECK(cudaGraphDestroy(graph));
}

static void wrong_bound_in_bytes()
{
    Buffers b;
    clear<<<4, COUNT>>>(b.data, BYTES); // error: kernel-bad-access
}

static void wrong_strided_bound()
{
    Buffers b;
    clear_strided<<<1, 32>>>(b.data + 1, COUNT); // error: kernel-bad-access
}

static void wrong_more_threads_than_elements()
{
    Buffers b;
    fill<<<1, 2 * COUNT>>>(b.data); // error: kernel-bad-access
}

static void right_extents()
{
    Buffers b;
    clear<<<4, COUNT>>>(b.data, COUNT);
    clear<<<1, COUNT>>>(b.data, BYTES);
    clear_strided<<<1, 32>>>(b.data + 1, COUNT - 1);
    clear_halves<<<2, COUNT>>>(b.data, 2 * COUNT);
}

static void wrong_uploaded_host_pointer()
{
    Buffers b;
    int items[4] = {};
    List list = {4, items};
    CHECK(cudaMemcpy(b.other, &list, sizeof list, cudaMemcpyHostToDevice));
    first_item<<<1, 1>>>(b.data, (List *)b.other); // check warning: host-pointer-on-device // run error: kernel-bad-access
}

static void right_uploaded_pointer_patched()
{
    Buffers b;
    int items[4] = {};
    List list = {4, items};
    CHECK(cudaMemset(b.data, 0, BYTES));
    CHECK(cudaMemcpy(b.other, &list, sizeof list, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(&((List *)b.other)->items, &b.data, sizeof b.data, cudaMemcpyHostToDevice));
    first_item<<<1, 1>>>(b.data, (List *)b.other);
}

static void wrong_input_never_written()
{
    Buffers b;
    square<<<1, COUNT>>>(b.other, b.data); // warning: uninitialized-read
}

static void right_input_written_by_a_kernel()
{
    Buffers b;
    fill<<<1, COUNT>>>(b.data);
    square<<<1, COUNT>>>(b.other, b.data);
}

static void wrong_product_wraps()
{
    void *volume;
    unsigned side = 65536, depth = 65537;
    CHECK(cudaMalloc(&volume, side * depth * sizeof(float))); // check warning: size-overflow
    CHECK(cudaFree(volume));
}

static void right_hash_wraps()
{
    void *table;
    unsigned seed = 123456789, hash = seed * 2654435761U;
    CHECK(cudaMalloc(&table, 1 + hash % 100));
    CHECK(cudaFree(table));
}

static void wrong_handle_of_a_slice()
{
    Buffers b;
    cudaIpcMemHandle_t handle;
    CHECK(cudaIpcGetMemHandle(&handle, b.data + 64)); // warning: ipc-interior-pointer
}

static void right_handle_with_its_offset()
{
    Buffers b;
    cudaIpcMemHandle_t handle;
    CUdeviceptr start;
    CHECK(cuMemGetAddressRange(&start, nullptr, (CUdeviceptr)(b.data + 64)));
    CHECK(cudaIpcGetMemHandle(&handle, b.data + 64));
}
