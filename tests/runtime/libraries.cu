// cuBLAS computes, cuRAND generates, and code from NVRTC and cuLink runs.
// REQUIRES: nvcc, blas-rand-rtc
// RUN: nvcc -g %s -o %t -lcublas -lcurand -lnvrtc -L%toolkit_lib/stubs -lcuda
// RUN: env LD_LIBRARY_PATH=%toolkit_lib %run -- %t | FileCheck %s --implicit-check-not='{{FAILED|warning|error}}'
// CHECK: all done
// CHECK: 'cublasSrot' was not executed: this routine, or this form of it, is not emulated
#include <cstdio>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_fp16.h>
#include <curand.h>
#include <nvrtc.h>
#include <vector>

#define EXPECT(condition) (void)((condition) || printf("FAILED at line %d\n", __LINE__))
#define DONE(call) EXPECT((call) == 0 && cudaDeviceSynchronize() == cudaSuccess)

__managed__ float a[4] = {1, 2, 3, 4}, b[4] = {5, 6, 7, 8}, c[4], *pointers[3];
__managed__ cuDoubleComplex z[2] = {{1, 2}, {3, -4}};
__managed__ unsigned short half_bits[4] = {0x3c00, 0x4000, 0x4200, 0x4400};

static bool holds(float p, float q, float r, float s) { return c[0] == p && c[1] == q && c[2] == r && c[3] == s; }

static void blas(cublasHandle_t handle)
{
    const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
    float one = 1, zero = 0, real;
    cuDoubleComplex complex;
    int index;
    DONE(cublasSgemm(handle, T, N, 2, 2, 2, &one, a, 2, b, 2, &zero, c, 2));
    EXPECT(holds(17, 39, 23, 53));
    EXPECT(cublasSgemm(handle, N, N, 2, 2, 2, &one, a, 1, b, 2, &zero, c, 2) == CUBLAS_STATUS_INVALID_VALUE);
    DONE(cublasGemmEx(handle, N, N, 2, 2, 2, &one, half_bits, CUDA_R_16F, 2, half_bits, CUDA_R_16F, 2, &zero, c, CUDA_R_32F, 2,
                      CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    EXPECT(holds(7, 10, 15, 22));
    DONE(cublasSgemmStridedBatched(handle, N, N, 1, 1, 1, &one, a, 1, 1, b, 1, 1, &zero, c, 1, 1, 4));
    EXPECT(holds(5, 12, 21, 32));
    pointers[0] = a, pointers[1] = b, pointers[2] = c;
    DONE(cublasSgemmBatched(handle, N, N, 2, 2, 2, &one, pointers, 2, pointers + 1, 2, &zero, pointers + 2, 2, 1));
    EXPECT(holds(23, 34, 31, 46));
    DONE(cublasSgeam(handle, T, N, 2, 2, &one, a, 2, &one, b, 2, c, 2));
    EXPECT(holds(6, 9, 9, 12));
    DONE(cublasStrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, N, CUBLAS_DIAG_UNIT, 2, 2, &one, a, 2, c, 2));
    EXPECT(holds(6, -3, 9, -6));
    EXPECT(cublasIsamax(handle, 4, c, 1, &index) == 0 && index == 3);
    EXPECT(cublasIsamin(handle, 4, c, 1, &index) == 0 && index == 2);
    EXPECT(cublasSdot(handle, 4, a, 1, b, 1, &real) == 0 && real == 70);
    EXPECT(cublasZdotc(handle, 1, z, 1, z + 1, 1, &complex) == 0 && complex.x == -5 && complex.y == -10);
}

static void random_numbers()
{
    curandGenerator_t device, host;
    float expected[4];
    DONE(curandCreateGenerator(&device, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    DONE(curandCreateGeneratorHost(&host, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    DONE(curandGenerateNormal(device, c, 4, 10, 2));
    DONE(curandGenerateNormal(host, expected, 4, 10, 2));
    EXPECT(c[0] > 0 && holds(expected[0], expected[1], expected[2], expected[3]));
    DONE(curandDestroyGenerator(device));
    DONE(curandDestroyGenerator(host));
}

static void add_compiled(CUlinkState link, const char *source)
{
    const char *options[] = {"-arch=sm_90", "-rdc=true"};
    nvrtcProgram program;
    size_t size;
    DONE(nvrtcCreateProgram(&program, source, "part.cu", 0, nullptr, nullptr));
    DONE(nvrtcCompileProgram(program, 2, options));
    DONE(nvrtcGetCUBINSize(program, &size));
    std::vector<char> cubin(size);
    DONE(nvrtcGetCUBIN(program, cubin.data()));
    DONE(cuLinkAddData(link, CU_JIT_INPUT_CUBIN, cubin.data(), size, "part", 0, nullptr, nullptr));
    nvrtcDestroyProgram(&program);
}

static void compiled_code()
{
    CUlinkState link;
    CUmodule module;
    CUfunction kernel;
    void *image, *out = c, *params[] = {&out};
    DONE(cuLinkCreate(0, nullptr, nullptr, &link));
    add_compiled(link, "__device__ float twice(float x) { return 2 * x; }");
    add_compiled(link, "__device__ float twice(float); extern \"C\" __global__ void k(float *out) { out[threadIdx.x] = twice(threadIdx.x); }");
    DONE(cuLinkComplete(link, &image, nullptr));
    DONE(cuModuleLoadData(&module, image));
    DONE(cuLinkDestroy(link));
    DONE(cuModuleGetFunction(&kernel, module, "k"));
    DONE(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, nullptr, params, nullptr));
    EXPECT(holds(0, 2, 4, 6));
    DONE(cuModuleUnload(module));
}

int main()
{
    cublasHandle_t handle;
    float one = 1;
    DONE(cublasCreate(&handle));
    blas(handle);
    random_numbers();
    compiled_code();
    DONE(cublasSrot(handle, 4, a, 1, b, 1, &one, &one));
    DONE(cublasDestroy(handle));
    puts("all done");
}
