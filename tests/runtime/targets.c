// One program under each target, with the thread and context of what it misuses.
// RUN: %host
// RUN: %run -- %t | FileCheck %s --check-prefix=MODERN
// RUN: not %run --target=no-uva -- %t | FileCheck %s --check-prefix=NO-UVA
// RUN: not %run --target=legacy -- %t | FileCheck %s --check-prefix=LEGACY
// MODERN: more finding{{.*}} --target=legacy
#include "test.h"

static void *allocate(void *unused)
{
    (void)unused;
    return device_memory(8);
}

int main(void)
{
    pthread_t thread;
    void *memory, *view;
    pthread_create(&thread, NULL, allocate, NULL);
    pthread_join(thread, &memory);
    // LEGACY: targets.c:[[@LINE+1]]:{{.*}} error: {{.*}} [cross-thread-use]
    OK(cudaMemset(memory, 0, 8));
    // LEGACY: note: {{.*}} on thread 1
    // NO-UVA-NOT: cross-thread-use]
    // NO-UVA: targets.c:[[@LINE+1]]:{{.*}} error: {{.*}} [not-mapped]
    OK(cudaHostGetDevicePointer(&view, pinned_memory(8, 0), 0));
}
