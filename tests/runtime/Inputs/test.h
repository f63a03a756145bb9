// What the test programs share. Each has several stories, and its argument names one.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : (printf("FAILED at line %d: %s\n", __LINE__, #condition), exit(99)))
#define OK(call) EXPECT((call) == 0)
#define STORY(name)                                                                                \
    if (argc > 1 && strcmp(argv[1], #name) == 0)                                                   \
    name()

static inline char *device_memory(size_t size)
{
    void *memory;
    OK(cudaMalloc(&memory, size));
    return memory;
}

static inline char *pinned_memory(size_t size, unsigned flags)
{
    void *memory;
    OK(cudaHostAlloc(&memory, size, flags));
    return memory;
}

static inline cudaStream_t new_stream(unsigned flags)
{
    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, flags));
    return stream;
}

// A kernel with one pointer parameter, which is in %p.
static inline CUfunction kernel_from(const char *body)
{
    char ptx[512];
    CUmodule module;
    CUfunction kernel;
    snprintf(ptx, sizeof ptx,
             ".version 7.0\n.target sm_75\n.address_size 64\n.visible .entry k(.param .u64 a) {\n"
             ".reg .b64 %%q, %%p; .reg .b32 %%v; .reg .pred %%c;\n"
             "ld.param.u64 %%q, [a]; cvta.to.global.u64 %%p, %%q;\n%s\nret;\n}\n",
             body);
    OK(cudaFree(NULL));
    OK(cuModuleLoadData(&module, ptx));
    OK(cuModuleGetFunction(&kernel, module, "k"));
    return kernel;
}

#define LAUNCH(kernel, stream, pointer)                                                            \
    cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, (CUstream)(stream), (void *[]){&(void *){pointer}}, NULL)
