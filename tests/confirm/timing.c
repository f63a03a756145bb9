// A run sees "not ready", which confirms that the time is read too early.
// RUN: not %confirm %s | FileCheck %s
#include "Inputs/must.h"

int main(void)
{
    cudaEvent_t start, stop;
    float milliseconds;
    MUST(cudaEventCreate(&start));
    MUST(cudaEventCreate(&stop));
    MUST(cudaEventRecord(start, 0));
    MUST(cudaEventRecord(stop, 0));
    // CHECK: timing.c:[[@LINE+2]]:{{.*}} warning: {{.*}} [unfinished-event]
    // CHECK: verdict: confirmed
    MUST(cudaEventElapsedTime(&milliseconds, start, stop));
    MUST(cudaEventDestroy(stop));
    MUST(cudaEventDestroy(start));
    return 0;
}
