// Each verdict, in each format; and the reproducer shows its finding.
// RUN: not %confirm %s > %t.txt
// RUN: FileCheck %s --implicit-check-not=verdict: < %t.txt
// RUN: sed -n 's/^reproduce: //p' %t.txt | head -1 | not sh 2>&1 | FileCheck %s --check-prefix=AGAIN
// RUN: for format in json sarif github gitlab; do \
// RUN:   not %confirm --format=$format %s | FileCheck %s --check-prefix=FORMAT || exit 1; done
// FORMAT-DAG: confirmed
// FORMAT-DAG: cudavet run --
// FORMAT-DAG: not-reached
// FORMAT-DAG: static-only
// FORMAT-DAG: dynamic-only
#include "Inputs/must.h"

#include <assert.h>

int main(int argc, char **argv)
{
    void *frame, *spare, *pinned;
    MUST(cudaMalloc(&spare, 64));
    MUST(cudaMalloc(&frame, 64));
    MUST(cudaMallocHost(&pinned, 64));

    // CHECK: verdicts.c:[[@LINE+4]]:{{.*}} [mismatched-free]
    // CHECK: verdict: confirmed
    // CHECK-NEXT: reproduce: cudavet run -- /
    // AGAIN: verdicts.c:[[@LINE+1]]:{{.*}} [mismatched-free]
    (void)cudaFreeHost(spare);

    // CHECK: verdicts.c:[[@LINE+3]]:{{.*}} [mismatched-free]
    // CHECK: verdict: not-reached
    if (argc > 1)
        free(pinned);

    // CHECK: verdicts.c:[[@LINE+2]]:{{.*}} [call-in-assert]
    // CHECK: verdict: static-only
    assert(cudaMemset(frame, 0, 64) == cudaSuccess);

    size_t size = 0;
    sscanf(argc > 1 ? argv[1] : "128", "%zu", &size);
    // CHECK: verdicts.c:[[@LINE+2]]:{{.*}} [size-overrun]
    // CHECK: verdict: dynamic-only
    (void)cudaMemset(frame, 0, size);
    (void)cudaDeviceReset();
    exit(0);
}
