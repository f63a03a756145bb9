// RUN: %expect %s
#include "check.h"

#include <cuda_runtime.h>

static void right_long_array_of_buffers(void)
{
    void *buffers[1000] = {0};
    for (int i = 0; i < 1000; i++)
        CHECK(cudaMalloc(&buffers[i], 64));
    CHECK(cudaMemset(buffers[700], 0, 64));
    for (int i = 0; i < 1000; i++)
        CHECK(cudaFree(buffers[i]));
}

static void right_unknown_number_of_buffers(void)
{
    int count = rand();
    void **buffers = calloc(count, sizeof *buffers);
    for (int i = 0; i < count; i++)
        CHECK(cudaMalloc(&buffers[i], 64));
    for (int i = count - 1; i >= 0; i--)
        CHECK(cudaFree(buffers[i]));
    free(buffers);
}

static void wrong_always_the_first(void)
{
    int count = rand();
    void **buffers = calloc(count, sizeof *buffers);
    for (int i = 0; i < count; i++)
        CHECK(cudaMalloc(&buffers[i], 64));
    for (int i = 0; i < count; i++)
        CHECK(cudaFree(buffers[0])); // error: double-free
    CHECK(cudaDeviceReset());
    free(buffers);
}

static void wrong_after_a_long_loop(void)
{
    float *device, host[4096];
    CHECK(cudaMalloc((void **)&device, sizeof host));
    for (int step = 0; step < 100000; step++) {
        for (int i = 0; i < 4096; i++)
            host[i] = step;
        CHECK(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice));
    }
    CHECK(cudaMemcpy(host, device, 2 * sizeof host, cudaMemcpyDeviceToHost)); // error: size-overrun
    CHECK(cudaFree(device));
}

static void right_late_iteration_allocates(void)
{
    void *p = NULL;
    for (int step = 0; step < 1000; step++)
        if (step == 500)
            CHECK(cudaMalloc(&p, 64));
    CHECK(cudaMemset(p, 0, 64));
    CHECK(cudaFree(p));
}

static void right_last_iteration_frees(void)
{
    void *p;
    int steps = 1000 + rand() % 2;
    CHECK(cudaMalloc(&p, 64));
    for (int step = 0; step < steps; step++) {
        CHECK(cudaMemset(p, 0, 64));
        if (step == steps - 1)
            CHECK(cudaFree(p));
    }
}

static void wrong_overwritten_each_time(void)
{
    void *p;
    for (int step = 0; step < 1000; step++)
        CHECK(cudaMalloc(&p, 64)); // warning: leak
    CHECK(cudaFree(p));
}

static void right_chunks_stay_within_bounds(void)
{
    enum { TOTAL = 1000000, CHUNK = 4096 };
    static char host[TOTAL];
    char *device;
    CHECK(cudaMalloc((void **)&device, TOTAL));
    for (size_t at = 0; at < TOTAL; at += CHUNK) {
        size_t size = TOTAL - at < CHUNK ? TOTAL - at : CHUNK;
        CHECK(cudaMemcpy(device + at, host + at, size, cudaMemcpyHostToDevice));
    }
    CHECK(cudaFree(device));
}

static void wrong_last_chunk_overruns(void)
{
    enum { TOTAL = 10000, CHUNK = 4096 };
    char *device;
    CHECK(cudaMalloc((void **)&device, TOTAL));
    for (size_t at = 0; at < TOTAL; at += CHUNK)
        CHECK(cudaMemset(device + at, 0, CHUNK)); // error: size-overrun
    CHECK(cudaFree(device));
}

static void right_retry_by_goto(void)
{
    void *p;
    size_t size = 1 << 30;
again:
    if (cudaMalloc(&p, size) != cudaSuccess) {
        (void)cudaGetLastError();
        size /= 2;
        goto again;
    }
    CHECK(cudaGetLastError());
    CHECK(cudaFree(p));
}

struct node {
    void *device;
    struct node *next;
};

static void right_linked_list(void)
{
    struct node *head = NULL;
    for (int count = rand(); count > 0; count--) {
        struct node *node = malloc(sizeof *node);
        CHECK(cudaMalloc(&node->device, 64));
        node->next = head;
        head = node;
    }
    while (head) {
        struct node *next = head->next;
        CHECK(cudaFree(head->device));
        free(head);
        head = next;
    }
}

static void right_ping_pong(void)
{
    float *a, *b;
    CHECK(cudaMalloc((void **)&a, 64));
    CHECK(cudaMalloc((void **)&b, 64));
    for (int step = 0; step < 1000; step++) {
        CHECK(cudaMemcpy(b, a, 64, cudaMemcpyDeviceToDevice));
        float *spare = a;
        a = b;
        b = spare;
    }
    CHECK(cudaFree(a));
    CHECK(cudaFree(b));
}
