// Constants are folded, except where a CUDA name would be lost.
// RUN: cudavet-ir --cuda-path=none %s | FileCheck %s
#include <cuda.h>
#include <cuda_runtime.h>
void take(unsigned);
int effect();
#define MINE cudaHostAllocMapped
constexpr int twice(int n) { return 2 * n; }
const unsigned both = cudaHostAllocPortable | MINE;

// CHECK-LABEL: define folds
// CHECK-NEXT: const 24 <u32>{{$}}
// CHECK-NEXT: call take
// CHECK-NEXT: call effect
void folds() { take(twice(3) * sizeof(int)); take((effect(), 1)); }

// CHECK-LABEL: define keeps
// CHECK-NEXT: const 1 {{.*}} "cudaHostAllocPortable"
// CHECK-NEXT: const 2 {{.*}} "cudaHostAllocMapped"
// CHECK-NEXT: binary r1 r2 |
void keeps() { take(both); }

// CHECK-LABEL: define statuses
// CHECK: call cuInit {{.*}} <cudaError_enum>
// CHECK-NEXT: cast {{r[0-9]+}} <cudaError_enum> <cudaError> explicit
cudaError_t statuses() { return (cudaError_t)cuInit(0); }

// CHECK-LABEL: define twice_evaluated
// CHECK: call cudaFree {{.*}} @[[@LINE+3]]:32{{$}}
// CHECK: call cudaFree {{.*}} @[[@LINE+2]]:32{{$}}
#define CHECK(call) if (call) take(call)
void twice_evaluated() { CHECK(cudaFree(nullptr)); }
