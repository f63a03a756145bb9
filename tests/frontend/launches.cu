// Launches, globals and OpenMP.
// RUN: cudavet-ir --cuda-path=none %s | FileCheck %s
int next();

// CHECK: define late <i32> defined key
// CHECK: define early <i32> defined constant-init
// CHECK: declare on_device <i32> defined device
// CHECK: declare shared <i32> defined managed
extern int early;
int late = next(), early = 1;
__device__ int on_device;
__managed__ int shared;

__global__ void kernel(int *cells) {}

// CHECK-LABEL: define launches
// CHECK: const 2 {{.*}} "cudaStreamPerThread"
// CHECK: launch kernel ({{r[0-9]+}} <dim3> "1", {{r[0-9]+}} <dim3> "32", {{.*}} "cudaStreamPerThread", {{r[0-9]+}} <i32*> "cells")
// CHECK: launch r{{[0-9]+}} ({{.*}} via "chosen"
void launches(int *cells, void (*chosen)(int *))
{
    kernel<<<1, 32, 0, cudaStreamPerThread>>>(cells);
    chosen<<<1, 1>>>(cells);
}

// CHECK-LABEL: define team
// CHECK: [[BEGIN:[0-9]+]]: parallel [[END:[0-9]+]]
// CHECK: = share @
// CHECK-NEXT: branch
// CHECK-NEXT: call next
// CHECK: = share 1
// CHECK: [[END]]: parallel-end
// CHECK-NOT: parallel
void team(int n)
{
#pragma omp parallel num_threads(n)
    {
#pragma omp for
        for (int i = 0; i < n; i++)
            next();
#pragma omp master
        next();
    }
}
