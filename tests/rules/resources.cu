// RUN: %expect %s
// Everything that has a destroy call can be leaked, destroyed twice, and used afterwards.
#include "check.h"

#include <cublasLt.h>
#include <cuda.h>
#include <cudnn.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

static cudaResourceDesc what;
static cudaTextureDesc how;
static cudaMemPoolProps properties;
static CUmemAllocationProp physical;
static cudaDataType type;
static size_t size;
static void *image;

void right_texture()
{
    cudaTextureObject_t made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cudaCreateTextureObject(&made, &what, &how, nullptr));
        CHECK(cudaDestroyTextureObject(made));
    }
}

void wrong_texture()
{
    cudaTextureObject_t made;
    CHECK(cudaFree(nullptr));
    CHECK(cudaCreateTextureObject(&made, &what, &how, nullptr));
    CHECK(cudaCreateTextureObject(&made, &what, &how, nullptr)); // warning: leak
    CHECK(cudaDestroyTextureObject(made));
    CHECK(cudaGetTextureObjectResourceDesc(&what, made)); // error: use-after-free
    CHECK(cudaDestroyTextureObject(made)); // warning: double-free
}

void right_surface()
{
    CUsurfObject made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cuSurfObjectCreate(&made, (CUDA_RESOURCE_DESC *)image));
        CHECK(cuSurfObjectDestroy(made));
    }
}

void wrong_surface()
{
    CUsurfObject made;
    CHECK(cudaFree(nullptr));
    CHECK(cuSurfObjectCreate(&made, (CUDA_RESOURCE_DESC *)image));
    CHECK(cuSurfObjectCreate(&made, (CUDA_RESOURCE_DESC *)image)); // warning: leak
    CHECK(cuSurfObjectDestroy(made));
    CHECK(cuSurfObjectGetResourceDesc((CUDA_RESOURCE_DESC *)image, made)); // error: use-after-free
    CHECK(cuSurfObjectDestroy(made)); // warning: double-free
}

void right_pool()
{
    cudaMemPool_t made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cudaMemPoolCreate(&made, &properties));
        CHECK(cudaMemPoolDestroy(made));
    }
}

void wrong_pool()
{
    cudaMemPool_t made;
    CHECK(cudaFree(nullptr));
    CHECK(cudaMemPoolCreate(&made, &properties));
    CHECK(cudaMemPoolCreate(&made, &properties)); // warning: leak
    CHECK(cudaMemPoolDestroy(made));
    CHECK(cudaMemPoolTrimTo(made, 0)); // error: use-after-free
    CHECK(cudaMemPoolDestroy(made)); // error: double-free
}

void right_physical()
{
    CUmemGenericAllocationHandle made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cuMemCreate(&made, 1 << 21, &physical, 0));
        CHECK(cuMemRelease(made));
    }
}

void wrong_physical()
{
    CUmemGenericAllocationHandle made;
    CHECK(cudaFree(nullptr));
    CHECK(cuMemCreate(&made, 1 << 21, &physical, 0));
    CHECK(cuMemCreate(&made, 1 << 21, &physical, 0)); // warning: leak
    CHECK(cuMemRelease(made));
    CHECK(cuMemGetAllocationPropertiesFromHandle(&physical, made)); // error: use-after-free
    CHECK(cuMemRelease(made)); // error: double-free
}

void right_library()
{
    CUlibrary made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cuLibraryLoadData(&made, image, 0, 0, 0, 0, 0, 0));
        CHECK(cuLibraryUnload(made));
    }
}

void wrong_library()
{
    CUlibrary made;
    CHECK(cudaFree(nullptr));
    CHECK(cuLibraryLoadData(&made, image, 0, 0, 0, 0, 0, 0));
    CHECK(cuLibraryLoadData(&made, image, 0, 0, 0, 0, 0, 0)); // warning: leak
    CHECK(cuLibraryUnload(made));
    CHECK(cuLibraryGetGlobal(nullptr, &size, made, "g")); // error: use-after-free
    CHECK(cuLibraryUnload(made)); // error: double-free
}

void right_link_state()
{
    CUlinkState made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cuLinkCreate(0, nullptr, nullptr, &made));
        CHECK(cuLinkDestroy(made));
    }
}

void wrong_link_state()
{
    CUlinkState made;
    CHECK(cudaFree(nullptr));
    CHECK(cuLinkCreate(0, nullptr, nullptr, &made));
    CHECK(cuLinkCreate(0, nullptr, nullptr, &made)); // warning: leak
    CHECK(cuLinkDestroy(made));
    CHECK(cuLinkComplete(made, &image, &size)); // error: use-after-free
    CHECK(cuLinkDestroy(made)); // error: double-free
}

void right_program()
{
    nvrtcProgram made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(nvrtcCreateProgram(&made, "", "a.cu", 0, nullptr, nullptr));
        CHECK(nvrtcDestroyProgram(&made));
    }
}

void wrong_program()
{
    nvrtcProgram made;
    CHECK(cudaFree(nullptr));
    CHECK(nvrtcCreateProgram(&made, "", "a.cu", 0, nullptr, nullptr));
    CHECK(nvrtcCreateProgram(&made, "", "a.cu", 0, nullptr, nullptr)); // warning: leak
    CHECK(nvrtcDestroyProgram(&made));
}

void right_pooling()
{
    cudnnPoolingDescriptor_t made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cudnnCreatePoolingDescriptor(&made));
        CHECK(cudnnDestroyPoolingDescriptor(made));
    }
}

void wrong_pooling()
{
    cudnnPoolingDescriptor_t made;
    CHECK(cudaFree(nullptr));
    CHECK(cudnnCreatePoolingDescriptor(&made));
    CHECK(cudnnCreatePoolingDescriptor(&made)); // warning: leak
    CHECK(cudnnDestroyPoolingDescriptor(made));
    CHECK(cudnnDestroyPoolingDescriptor(made)); // error: double-free
}

void right_plan()
{
    cufftHandle made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cufftPlan1d(&made, 64, CUFFT_C2C, 1));
        CHECK(cufftDestroy(made));
    }
}

void wrong_plan()
{
    cufftHandle made;
    CHECK(cudaFree(nullptr));
    CHECK(cufftPlan1d(&made, 64, CUFFT_C2C, 1));
    CHECK(cufftPlan1d(&made, 64, CUFFT_C2C, 1)); // warning: leak
    CHECK(cufftDestroy(made));
    CHECK(cufftExecC2C(made, (cufftComplex *)image, (cufftComplex *)image, 1)); // error: use-after-free
    CHECK(cufftDestroy(made)); // error: double-free
}

void right_vector()
{
    cusparseDnVecDescr_t made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cusparseCreateDnVec(&made, 4, image, type));
        CHECK(cusparseDestroyDnVec(made));
    }
}

void wrong_vector()
{
    cusparseDnVecDescr_t made;
    CHECK(cudaFree(nullptr));
    CHECK(cusparseCreateDnVec(&made, 4, image, type));
    CHECK(cusparseCreateDnVec(&made, 4, image, type)); // warning: leak
    CHECK(cusparseDestroyDnVec(made));
    CHECK(cusparseDnVecSetValues(made, image)); // error: use-after-free
    CHECK(cusparseDestroyDnVec(made)); // error: double-free
}

void right_solver_options()
{
    syevjInfo_t made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cusolverDnCreateSyevjInfo(&made));
        CHECK(cusolverDnDestroySyevjInfo(made));
    }
}

void wrong_solver_options()
{
    syevjInfo_t made;
    CHECK(cudaFree(nullptr));
    CHECK(cusolverDnCreateSyevjInfo(&made));
    CHECK(cusolverDnCreateSyevjInfo(&made)); // warning: leak
    CHECK(cusolverDnDestroySyevjInfo(made));
    CHECK(cusolverDnDestroySyevjInfo(made)); // error: double-free
}

void right_layout()
{
    cublasLtMatrixLayout_t made;
    CHECK(cudaFree(nullptr));
    for (int i = 0; i < 2; i++) {
        CHECK(cublasLtMatrixLayoutCreate(&made, type, 4, 4, 4));
        CHECK(cublasLtMatrixLayoutDestroy(made));
    }
}

void wrong_layout()
{
    cublasLtMatrixLayout_t made;
    CHECK(cudaFree(nullptr));
    CHECK(cublasLtMatrixLayoutCreate(&made, type, 4, 4, 4));
    CHECK(cublasLtMatrixLayoutCreate(&made, type, 4, 4, 4)); // warning: leak
    CHECK(cublasLtMatrixLayoutDestroy(made));
    CHECK(cublasLtMatrixLayoutDestroy(made)); // error: double-free
}

void wrong_copy_of_destroyed_program()
{
    nvrtcProgram program;
    CHECK(nvrtcCreateProgram(&program, "", "a.cu", 0, nullptr, nullptr));
    nvrtcProgram copy = program;
    CHECK(nvrtcDestroyProgram(&program));
    CHECK(nvrtcGetPTXSize(copy, &size)); // error: use-after-free
    CHECK(nvrtcDestroyProgram(&copy)); // error: double-free
}

void wrong_surface_destroyed_as_texture()
{
    cudaSurfaceObject_t surface;
    CHECK(cudaCreateSurfaceObject(&surface, &what));
    CHECK(cudaDestroyTextureObject(surface)); // error: mismatched-free
}

void right_default_pool_is_not_owned()
{
    cudaMemPool_t pool;
    CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
    CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
}

void right_mapped_handle_is_found_again()
{
    CUmemGenericAllocationHandle handle;
    CUdeviceptr address;
    CHECK(cuInit(0));
    CHECK(cuMemAddressReserve(&address, 1 << 21, 0, 0, 0));
    CHECK(cuMemCreate(&handle, 1 << 21, &physical, 0));
    CHECK(cuMemMap(address, 1 << 21, 0, handle, 0));
    CHECK(cuMemRetainAllocationHandle(&handle, (void *)address));
    CHECK(cuMemRelease(handle));
    CHECK(cuMemUnmap(address, 1 << 21));
    CHECK(cuMemRelease(handle));
    CHECK(cuMemAddressFree(address, 1 << 21));
}

void right_host_generator_fills_host_memory()
{
    curandGenerator_t generator;
    float values[4];
    CHECK(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    CHECK(curandGenerateUniform(generator, values, 4));
    CHECK(curandDestroyGenerator(generator));
}

void wrong_device_generator_fills_host_memory()
{
    curandGenerator_t generator;
    float values[4];
    CHECK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    CHECK(curandGenerateUniform(generator, values, 4)); // warning: host-pointer-on-device
    CHECK(curandDestroyGenerator(generator));
}
