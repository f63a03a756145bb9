// The ways that nvcc links the runtime, each observed without a rebuild, or else refused.
// REQUIRES: nvcc
// RUN: nvcc -g -O2 -Xcompiler -fPIC -c %s -o %t.o
// RUN: g++ %t.o -o %t.static -L%toolkit_lib -lcudart_static
// RUN: g++ %t.o -o %t.shared -L%toolkit_lib -lcudart
// RUN: g++ %t.o -o %t.so -shared -L%toolkit_lib -lcudart_static
// RUN: not %run -- %t.static | FileCheck %s
// RUN: not %run -- %t.shared | FileCheck %s
// RUN: not %run -- %python -c 'import ctypes, sys; ctypes.CDLL(sys.argv[1]).main()' %t.so | FileCheck %s

// RUN: not %run --inject=builds.cu:%(line+33) -- %t.static | FileCheck %s --check-prefix=INJECTED
// INJECTED: launched: cudaErrorInvalidValue

// RUN: strip -g %t.static && not %run -- %t.static | FileCheck %s --check-prefix=NO-LINES
// NO-LINES: error: {{.*}} (in main) [null-device-pointer]
// NO-LINES: build it with -g

// RUN: strip %t.static && (%run -- %t.static; echo status $?) | FileCheck %s --check-prefix=STRIPPED
// STRIPPED: cannot be observed: {{.*}} -cudart shared
// STRIPPED: status 2
#include <cstdio>

struct View {
    float *cells;
    const float *bias;
};

__device__ int table[3] = {7, 8, 9};

template <class T> __global__ void shift(View view, T *count)
{
    view.cells[threadIdx.x] += 1;
    *count = view.bias ? view.bias[0] : 0;
    __threadfence();
}

extern "C" int main()
{
    float *cells;
    int *count, last = 0;
    cudaMalloc(&cells, 128), cudaMemset(cells, 0, 128);
    cudaMallocManaged(&count, sizeof *count);
    cudaMemcpyFromSymbol(&last, table, sizeof last, 2 * sizeof last);
    shift<<<1, 32>>>(View{cells, nullptr}, count);
    printf("%d launched: %s\n", last, cudaGetErrorName(cudaGetLastError()));
    fflush(stdout);
    // CHECK: 9 launched: cudaSuccess
    // CHECK-NOT: {{error|warning}}:
    // CHECK: builds.cu:[[@LINE+1]]:{{.*}} warning: the host reads {{.*}} [unsynchronized-access]
    last = *(volatile int *)count;
    // CHECK: builds.cu:[[@LINE+1]]:{{.*}} error: the launch is refused: {{.*}} [invalid-launch]
    shift<<<1, 2048>>>(View{cells, nullptr}, count);
    // CHECK: builds.cu:[[@LINE+1]]:{{.*}} error: an argument is null{{.*}} [null-device-pointer]
    shift<<<1, 32>>>(View{nullptr, cells}, count);
    // CHECK-NOT: {{error|warning}}:
    // CHECK: CUDA calls verified
    return cudaDeviceSynchronize() != cudaErrorIllegalAddress;
}
