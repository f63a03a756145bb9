// A program that is built with a sanitizer can be run too, and both tools still work.
// RUN: %host -fsanitize=address && not %run -- %t | FileCheck %s
// RUN: %host -fsanitize=thread && not 2>&1 setarch -R %cudavet run -- %t | FileCheck %s
#include "test.h"

static void *fill(void *host)
{
    OK(cudaMemsetAsync(host, 1, 8, 0));
    return NULL;
}

int main(void)
{
    pthread_t thread;
    char *host = pinned_memory(8, 0);
    pthread_create(&thread, NULL, fill, host);
    pthread_join(thread, NULL);
    // CHECK-NOT: Sanitizer
    // CHECK: sanitized.c:[[@LINE+1]]:{{.*}} [unsynchronized-access]
    *host = 2;
    // CHECK-NOT: the program
}
