// A callback knows what the program's globals hold, whichever way its own flags go.
// RUN: not %cudavet check --cuda-path=none %s | FileCheck %s --implicit-check-not=error: \
// RUN:     --implicit-check-not=warning:
#include <cuda_runtime.h>
#include <stdlib.h>

void run_event_loop(void (*on_key)(int));

static float *frame, *scratch, *either;
static int has_scratch, on_device;

static void wrong_release_after_a_flag(void)
{
    if (has_scratch && cudaFree(scratch))
        exit(1);
    // CHECK: callback-globals.c:[[#@LINE+1]]:{{.*}} error: {{.*}} [mismatched-free]
    free(frame);
}

static void right_release_chosen_by_a_flag(void)
{
    if (!on_device)
        free(either);
    else if (cudaFree(either))
        exit(1);
}

static void on_key(int key)
{
    if (key == 'q')
        wrong_release_after_a_flag();
    if (key == 'r')
        right_release_chosen_by_a_flag();
}

int main(int argc, char **argv)
{
    has_scratch = argc > 1 && !cudaMalloc((void **)&scratch, 4);
    on_device = argc > 2 && atoi(argv[2]);
    if (cudaMalloc((void **)&frame, 4))
        return 1;
    if (!on_device)
        either = malloc(4);
    else if (cudaMalloc((void **)&either, 4))
        return 1;
    run_event_loop(on_key);
    return 0;
}
