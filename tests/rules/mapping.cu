// RUN: %expect %s
#include "check.h"

#include <cuda.h>
#include <sys/mman.h>
#include <vector>

// Not run: it ends at the first refusal, and a run does not see how a flag is spelled.
static void wrong_flags()
{
    void *a, *b, *c;
    cudaStream_t stream;
    cudaEvent_t event, shared;
    CHECK(cudaSetDeviceFlags(cudaHostAllocMapped)); // warning: wrong-flag
    CHECK(cudaHostAlloc(&a, 64, cudaHostAllocMapped || cudaHostAllocPortable)); // warning: wrong-flag
    CHECK(cudaHostAlloc(&b, 64, cudaHostAllocMapped & cudaHostAllocPortable)); // warning: wrong-flag
    CHECK(cudaHostGetDevicePointer(&b, b, cudaHostAllocMapped)); // error: wrong-flag
    CHECK(cudaStreamCreateWithFlags(&stream, CU_STREAM_NON_BLOCKING)); // note: wrong-flag
    CHECK(cudaEventCreateWithFlags(&event, cudaStreamNonBlocking)); // warning: wrong-flag
    CHECK(cudaEventCreateWithFlags(&shared, cudaEventInterprocess)); // error: wrong-flag
    CHECK(cudaMallocManaged(&c, 64, 0)); // error: wrong-flag
    exit(0);
}

// Not run: a run does not see how a flag is spelled.
static void wrong_precedence()
{
    void *a, *b;
    bool mapped = rand();
    CHECK(cudaHostAlloc(&a, 64, cudaHostAllocPortable | mapped ? cudaHostAllocMapped : 0)); // warning: wrong-flag
    CHECK(cudaHostAlloc(&b, 64, mapped ? cudaHostAllocMapped : 0 | cudaHostAllocPortable)); // warning: wrong-flag
    exit(0);
}

static void *pin(unsigned flags, bool read_back)
{
    void *block;
    if (read_back)
        flags &= ~cudaHostAllocWriteCombined;
    CHECK(cudaHostAlloc(&block, 64, flags | cudaHostAllocPortable));
    return block;
}

static void right_flags_built_up()
{
    int *values = (int *)pin(cudaHostAllocMapped | cudaHostAllocWriteCombined, true);
    values[0] = 1;
    printf("%d\n", values[0]);
    CHECK(cudaFreeHost(values));
}

static void wrong_accumulated_in_write_combined()
{
    int *values = (int *)pin(cudaHostAllocWriteCombined, false);
    memset(values, 0, 64);
    values[0] += 1; // check warning: write-combined-read
    CHECK(cudaFreeHost(values));
}

static void wrong_timing_disabled()
{
    cudaEvent_t event;
    float milliseconds;
    CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    CHECK(cudaEventRecord(event));
    CHECK(cudaEventElapsedTime(&milliseconds, event, event)); // error: wrong-flag
    CHECK(cudaEventDestroy(event));
}

static void upload(std::vector<char> &bytes)
{
    CHECK(cudaHostRegister(bytes.data(), bytes.size(), 0)); // error: host-registration
}

static void wrong_registered_on_every_call()
{
    std::vector<char> bytes(4096);
    upload(bytes);
    upload(bytes);
    CHECK(cudaHostUnregister(bytes.data()));
}

static void wrong_vector_dies_registered()
{
    std::vector<char> bytes(4096);
    CHECK(cudaHostRegister(bytes.data(), bytes.size(), 0));
} // error: host-registration

static void wrong_pinned_already()
{
    void *pinned;
    CHECK(cudaMallocHost(&pinned, 4096));
    CHECK(cudaHostRegister(pinned, 4096, 0)); // error: host-registration
    CHECK(cudaFreeHost(pinned));
}

static void wrong_unregistered_twice()
{
    static char bytes[4096];
    CHECK(cudaHostRegister(bytes, sizeof bytes, 0));
    CHECK(cudaHostUnregister(bytes));
    CHECK(cudaHostUnregister(bytes)); // error: host-registration
}

static void wrong_reallocated_while_registered()
{
    void *block = malloc(4096);
    CHECK(cudaHostRegister(block, 4096, 0));
    free(realloc(block, 8192)); // check error: host-registration
}

static void right_registered_in_pieces()
{
    char *pages = (char *)mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 2; i++)
        CHECK(cudaHostRegister(pages + 4096 * i, 4096, 0));
    for (int i = 0; i < 2; i++)
        CHECK(cudaHostUnregister(pages + 4096 * i));
    munmap(pages, 8192);
}

static void right_aligned_by_hand()
{
    char *raw = (char *)malloc(8192);
    void *aligned = (void *)(((size_t)raw + 4095) & ~(size_t)4095), *device;
    CHECK(cudaHostRegister(aligned, 4096, cudaHostRegisterMapped));
    CHECK(cudaHostGetDevicePointer(&device, aligned, 0));
    CHECK(cudaMemset(device, 0, 4096));
    CHECK(cudaHostUnregister(aligned));
    free(raw);
}

static void right_falls_back_to_pageable()
{
    void *block;
    bool pinned = cudaMallocHost(&block, 4096) == cudaSuccess;
    if (!pinned) {
        cudaGetLastError();
        block = malloc(4096);
    }
    if (pinned)
        CHECK(cudaFreeHost(block));
    else
        free(block);
}

static void wrong_fallback_forgotten()
{
    void *block;
    if (cudaMallocHost(&block, 4096) != cudaSuccess) { // fails in a run
        cudaGetLastError();
        block = malloc(4096);
    }
    CHECK(cudaFreeHost(block)); // error: mismatched-free
}

static void right_asks_whether_it_is_pinned()
{
    void *block = malloc(4096);
    unsigned flags;
    if (cudaHostGetFlags(&flags, block) == cudaSuccess) {
        CHECK(cudaFreeHost(block));
    } else {
        cudaGetLastError();
        free(block);
    }
}

static void right_reset_ends_registration()
{
    void *block = malloc(4096);
    CHECK(cudaHostRegister(block, 4096, 0));
    CHECK(cudaDeviceReset());
    free(block);
}

// Not run: a run does not see how a flag is spelled.
static void wrong_borrowed_flag_beside_unknown_ones()
{
    unsigned schedule = rand() % 2;
    CHECK(cudaSetDeviceFlags(schedule | (rand() ? cudaHostAllocMapped : 0))); // warning: wrong-flag
}

static void right_own_flag_beside_unknown_ones()
{
    unsigned schedule = rand() % 2;
    CHECK(cudaSetDeviceFlags(schedule | (rand() ? cudaDeviceMapHost : 0)));
}
