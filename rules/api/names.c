// What the names of CUDA's types, constants and unlisted functions tell.
#include "rules/api.h"

#include <string.h>

static const struct {
    const char *prefix, *title, *tag, *alias, *decoder;
} LIBRARIES[LIBRARY_COUNT] = {
    [LIBRARY_RUNTIME] = {"cuda", "runtime", "cudaError", "cudaError_t", "cudaGetErrorString"},
    [LIBRARY_DRIVER] = {"cu", "driver", "cudaError_enum", "CUresult", "cuGetErrorString"},
    [LIBRARY_CUBLAS] = {"cublas", "cuBLAS", "cublasStatus", "cublasStatus_t",
                        "cublasGetStatusString"},
    [LIBRARY_CUDNN] = {"cudnn", "cuDNN", "cudnnStatus", "cudnnStatus_t", "cudnnGetErrorString"},
    [LIBRARY_CUFFT] = {"cufft", "cuFFT", "cufftResult_t", "cufftResult", NULL},
    [LIBRARY_CURAND] = {"curand", "cuRAND", "curandStatus", "curandStatus_t", NULL},
    [LIBRARY_CUSPARSE] = {"cusparse", "cuSPARSE", "cusparseStatus", "cusparseStatus_t",
                          "cusparseGetErrorString"},
    [LIBRARY_CUSOLVER] = {"cusolver", "cuSOLVER", "cusolverStatus", "cusolverStatus_t", NULL},
    [LIBRARY_NCCL] = {"nccl", "NCCL", "ncclResult", "ncclResult_t", "ncclGetErrorString"},
    [LIBRARY_NVRTC] = {"nvrtc", "NVRTC", "nvrtcResult", "nvrtcResult", "nvrtcGetErrorString"},
};

// In small letters or in capitals.
static bool has_prefix(const char *name, const char *prefix)
{
    int shift = *name == *prefix ? 0 : 'A' - 'a';
    while (*prefix && *name == *prefix + shift) {
        name++;
        prefix++;
    }
    return !*prefix;
}

Library api_status_library(const char *type_name)
{
    for (Library library = LIBRARY_RUNTIME; library < LIBRARY_COUNT; library++)
        if (strcmp(type_name, LIBRARIES[library].tag) == 0 ||
            strcmp(type_name, LIBRARIES[library].alias) == 0)
            return library;
    return LIBRARY_NONE;
}

Library api_prefix_library(const char *name)
{
    for (Library library = LIBRARY_COUNT - 1; library >= LIBRARY_CUBLAS; library--)
        if (has_prefix(name, LIBRARIES[library].prefix))
            return library;
    if (name[0] == 'C' && name[1] == 'U')
        return LIBRARY_DRIVER;
    if (name[0] != 'c' || name[1] != 'u')
        return LIBRARY_NONE;
    if (name[2] >= 'A' && name[2] <= 'Z')
        return LIBRARY_DRIVER;
    return name[2] == 'd' && name[3] == 'a' ? LIBRARY_RUNTIME : LIBRARY_NONE;
}

Library api_constant_library(const char *constant_name)
{
    static const struct {
        const char *prefix;
        Library library;
    } PREFIXES[] = {
        {"cudaSuccess", LIBRARY_RUNTIME},
        {"cudaError", LIBRARY_RUNTIME},
        {"CUDA_SUCCESS", LIBRARY_DRIVER},
        {"CUDA_ERROR_", LIBRARY_DRIVER},
        {"CUBLAS_STATUS_", LIBRARY_CUBLAS},
        {"CUDNN_STATUS_", LIBRARY_CUDNN},
        {"CUFFT_", LIBRARY_CUFFT},
        {"CURAND_STATUS_", LIBRARY_CURAND},
        {"CUSPARSE_STATUS_", LIBRARY_CUSPARSE},
        {"CUSOLVER_STATUS_", LIBRARY_CUSOLVER},
        {"nccl", LIBRARY_NCCL},
        {"NVRTC_", LIBRARY_NVRTC},
    };
    for (size_t i = 0; i < sizeof PREFIXES / sizeof *PREFIXES; i++)
        if (strncmp(constant_name, PREFIXES[i].prefix, strlen(PREFIXES[i].prefix)) == 0)
            return PREFIXES[i].library;
    return LIBRARY_NONE;
}

const char *api_library_title(Library library)
{
    return LIBRARIES[library].title;
}

const char *api_status_type(Library library)
{
    return LIBRARIES[library].alias;
}

const char *api_status_decoder(Library library)
{
    return LIBRARIES[library].decoder;
}

bool api_is_unloading_status(const char *constant_name)
{
    return strcmp(constant_name, "cudaErrorCudartUnloading") == 0 ||
           strcmp(constant_name, "CUDA_ERROR_DEINITIALIZED") == 0;
}

bool api_is_pageable_access_field(const char *field_name)
{
    return strstr(field_name, "::pageableMemoryAccess");
}

bool api_name_suggests_release(const char *function_name)
{
    static const char *const WORDS[] = {"Destroy", "Free",     "Release", "Unload",
                                        "Unmap",   "Unbind",   "Close",   "Unregister",
                                        "Reset",   "Profiler", "Abort",   "Finalize"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++)
        if (strstr(function_name, WORDS[i]))
            return true;
    return false;
}
