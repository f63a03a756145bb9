// The checker and a run both place a fault at the caller of a wrapper, unless it is the wrapper's own.
// RUN: %host
// RUN: not %run -- %t | FileCheck %s --implicit-check-not=error:
// RUN: not %cudavet check --cuda-path=none %s | FileCheck %s --implicit-check-not=error:
#include <cuda_runtime.h>
#include <stdlib.h>

static void *take(void)
{
    void *block;
    if (cudaMalloc(&block, 4))
        abort();
    return block;
}

static void give(void *block)
{
    (void)cudaDeviceSynchronize();
    (void)cudaFree(block);
}

static void give_named(const char *name, void *memory)
{
    if (name)
        give((char *)memory);
}

static void give_twice(void *block)
{
    (void)cudaFree(block);
    // CHECK: wrappers.c:[[@LINE+1]]:{{.*}} error: {{.*}} [double-free]
    (void)cudaFree(block);
}

static void give_wrongly(void *block)
{
    // CHECK: wrappers.c:[[@LINE+1]]:{{.*}} error: {{.*}} [mismatched-free]
    (void)cudaFreeHost(block);
}

int main(void)
{
    void *a = take(), *b = take(), *c = take(), *pinned;
    give(a);
    // CHECK: wrappers.c:[[@LINE+1]]:5: error: {{.*}} [double-free]
    give(a);
    give_named("b", b);
    // CHECK: wrappers.c:[[@LINE+1]]:5: error: {{.*}} [double-free]
    give_named("b", b);
    give_named("c", c);
    // CHECK: wrappers.c:[[@LINE+1]]:5: error: {{.*}} [double-free]
    give_named("c", c);
    if (cudaMallocHost(&pinned, 4))
        abort();
    // CHECK: wrappers.c:[[@LINE+1]]:5: error: {{.*}} [mismatched-free]
    give(pinned);
    give_twice(take());
    give_wrongly(take());
    return 0;
}
