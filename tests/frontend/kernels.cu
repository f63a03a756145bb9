// What kernels do with their pointers.
// RUN: cudavet-ir --cuda-path=none %s | FileCheck %s

// CHECK-LABEL: declare bounded
// CHECK-NEXT: use 0+0: read always{{$}}
// CHECK-NEXT: use 1+0: write always{{$}}
// CHECK-NEXT: use 2+0:{{$}}
__global__ void bounded(const float *in, float out[], float *unused, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    out[i] = in[i];
}

// CHECK-LABEL: declare optional
// CHECK-NEXT: use 0+0: read write always{{$}}
// CHECK-NEXT: use 1+0: read{{$}}
// CHECK-NEXT: use 2+0: read{{$}}
// CHECK-NEXT: use 4+0: write{{$}}
__global__ void optional(float *out, float *bias, float *scale, bool scaled, float *log, int n)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        out[i] += bias ? bias[i] : 0;
        if (scaled)
            out[i] *= *scale;
    }
    if (log == nullptr)
        return;
    *log = 1;
}

struct View {
    int size;
    float *data, *spare;
    __device__ float &operator[](int i) const { return data[i]; }
};
__device__ float first(const float *p) { return p[0]; }
__device__ void clear(View view) { view.spare[0] = 0; }
__device__ void unseen(float *);

// CHECK-LABEL: declare indirect
// CHECK-NEXT: use 0+8: write always{{$}}
// CHECK-NEXT: use 0+16: write always{{$}}
// CHECK-NEXT: use 1+0: read always{{$}}
// CHECK-NEXT: use 2+0: unknown{{$}}
__global__ void indirect(View view, float *in, float *other)
{
    const float *row = in + 32 * blockIdx.x;
    view[threadIdx.x] = first(row);
    clear(view);
    unseen(other + 1);
}

// CHECK-LABEL: declare deliberate
// CHECK-NEXT: use 0+0: read always deliberate{{$}}
// CHECK-NEXT: use 1+0: read write always deliberate{{$}}
__global__ void deliberate(volatile int *latch, int *count)
{
    while (*latch == 0) {
    }
    atomicAdd(&count[0], 1);
}

// CHECK-LABEL: declare swapping
// CHECK-NEXT: use 0+0: read write unknown{{$}}
// CHECK-NEXT: use 1+0: read write unknown{{$}}
__global__ void swapping(float *a, float *b)
{
    for (int step = 0; step < 4; step++) {
        b[0] = a[0];
        float *old = a;
        a = b;
        b = old;
    }
}

// CHECK-LABEL: declare copies
// CHECK-NEXT: use 0+0: write always{{$}}
// CHECK-NEXT: use 1+0: read always{{$}}
// CHECK-NEXT: use 2+0:{{$}}
template <bool Logged> __global__ void copies(float4 *out, const float *in, int *log)
{
    out[threadIdx.x] = reinterpret_cast<const float4 *>(in)[threadIdx.x];
    if (Logged)
        *log = 1;
}
void launch() { copies<false><<<1, 1>>>(nullptr, nullptr, nullptr); }

// CHECK-LABEL: declare each
// CHECK-NEXT: use 0+0: read always{{$}}
// CHECK-NEXT: use 0+8: write always{{$}}
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void launch_lambda(float *in, float *out)
{
    each<<<1, 1>>>([in, out] __device__(int i) { out[i] = in[i]; });
}
