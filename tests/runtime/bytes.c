// Every form of copy moves real bytes, and none of this correct program draws a finding.
// RUN: %host && %run --devices=3 -- %t | FileCheck %s --implicit-check-not=FAILED
// CHECK: no findings
#include "test.h"

#include <cublas_v2.h>
#include <sys/resource.h>

static const char TEXT[] = "abcdefghijklmnopqrstuvwx";
static char back[64];

static void expect_on_device(const void *device, const char *text)
{
    OK(cudaMemcpy(back, device, strlen(text), cudaMemcpyDefault));
    EXPECT(memcmp(back, text, strlen(text)) == 0);
}

static void between_devices(void)
{
    int count;
    OK(cudaGetDeviceCount(&count));
    EXPECT(count == 3);
    OK(cudaSetDevice(2));
    char *far = device_memory(24);
    OK(cudaMemcpy(far, TEXT, 24, cudaMemcpyHostToDevice));
    OK(cudaMemset(far + 1, '-', 2));
    OK(cudaDeviceSynchronize());
    OK(cudaSetDevice(0));
    char *near = device_memory(24);
    OK(cudaMemcpyPeer(near, 0, far, 2, 24));
    expect_on_device(near, "a--de");
    OK(cuMemsetD16((CUdeviceptr)near, 'x' | 'y' << 8, 2));
    expect_on_device(near, "xyxye");
    OK(cudaFree(near));
    OK(cudaSetDevice(2));
    OK(cudaFree(far));
}

static void rows_and_slices(void)
{
    struct cudaPitchedPtr box;
    struct cudaExtent extent = {4, 3, 2};
    OK(cudaMalloc3D(&box, extent));
    OK(cudaMemcpy3D(&(struct cudaMemcpy3DParms){.srcPtr = {(void *)TEXT, 4, 4, 3}, .dstPtr = box,
                                                .extent = extent, .kind = cudaMemcpyHostToDevice}));
    expect_on_device((char *)box.ptr + 4 * box.pitch, "qrst");
    OK(cudaMemset2D(box.ptr, box.pitch, '.', 1, 2));
    OK(cudaMemcpy2D(back, 2, box.ptr, box.pitch, 2, 3, cudaMemcpyDeviceToHost));
    EXPECT(memcmp(back, ".b.fij", 6) == 0);
    OK(cudaFree(box.ptr));

    cudaArray_t array;
    struct cudaChannelFormatDesc channels = cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindSigned);
    OK(cudaMallocArray(&array, &channels, 3, 4, 0));
    OK(cudaMemcpy2DToArray(array, 0, 0, TEXT, 6, 6, 4, cudaMemcpyHostToDevice));
    OK(cuMemcpy2D(&(CUDA_MEMCPY2D){.srcXInBytes = 2, .srcY = 1, .srcMemoryType = CU_MEMORYTYPE_ARRAY,
                                   .srcArray = (CUarray)array, .dstMemoryType = CU_MEMORYTYPE_HOST,
                                   .dstHost = back, .dstPitch = 2, .WidthInBytes = 2, .Height = 2}));
    EXPECT(memcmp(back, "ijop", 4) == 0);
    OK(cudaFreeArray(array));
}

static void levels(void)
{
    cudaMipmappedArray_t mipmap;
    cudaArray_t level;
    struct cudaChannelFormatDesc channels = {8, 0, 0, 0, cudaChannelFormatKindSigned};
    struct cudaExtent extent;
    OK(cudaMallocMipmappedArray(&mipmap, &channels, (struct cudaExtent){16, 4, 0}, 3, 0));
    OK(cudaGetMipmappedArrayLevel(&level, mipmap, 1));
    OK(cudaArrayGetInfo(NULL, &extent, NULL, level));
    EXPECT(extent.width == 8 && extent.height == 2);
    OK(cudaFreeMipmappedArray(mipmap));
}

static void one_block_at_two_addresses(void)
{
    CUmemAllocationProp where = {CU_MEM_ALLOCATION_TYPE_PINNED, .location = {CU_MEM_LOCATION_TYPE_DEVICE, 2}};
    CUmemGenericAllocationHandle block;
    CUdeviceptr start;
    size_t size;
    OK(cuMemGetAllocationGranularity(&size, &where, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    OK(cuMemCreate(&block, size, &where, 0));
    OK(cuMemAddressReserve(&start, 2 * size, 0, 0, 0));
    OK(cuMemMap(start, size, 0, block, 0));
    OK(cuMemMap(start + size, size, 0, block, 0));
    OK(cuMemRelease(block));
    OK(cuMemSetAccess(start, 2 * size, &(CUmemAccessDesc){where.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE}, 1));
    OK(cuMemcpyHtoD(start, TEXT, 8));
    expect_on_device((void *)(start + size), "abcdefgh");
    OK(cuMemUnmap(start, 2 * size));
    OK(cuMemAddressFree(start, 2 * size));
}

static void through_cublas(void)
{
    cublasHandle_t blas;
    cudaStream_t stream = new_stream(0), kept;
    float *vector = (float *)device_memory(24), one = 1;
    OK(cublasCreate(&blas));
    OK(cublasSetStream(blas, stream));
    OK(cublasGetStream(blas, &kept));
    EXPECT(kept == stream);
    OK(cublasSetVector(3, 4, TEXT, 2, vector, 1));
    OK(cublasSscal(blas, 3, &one, vector, 1));
    OK(cublasGetMatrix(1, 2, 4, vector, 2, back, 1));
    EXPECT(memcmp(back, "abcdqrst", 8) == 0);
    OK(cublasDestroy(blas));
    OK(cudaStreamDestroy(stream));
    OK(cudaFree(vector));
}

static void untouched_memory_is_free(void)
{
    struct rusage usage;
    void *more;
    char *most = device_memory(70ULL << 30);
    OK(cudaMallocManaged(&more, 100ULL << 30, cudaMemAttachGlobal));
    OK(cudaMemcpy(most + (69ULL << 30), TEXT, 4, cudaMemcpyHostToDevice));
    expect_on_device(most + (69ULL << 30), "abcd");
    getrusage(RUSAGE_SELF, &usage);
    EXPECT(usage.ru_maxrss < 1 << 20); // in KiB
    OK(cudaFree(most));
    OK(cudaFree(more));
}

int main(void)
{
    between_devices();
    rows_and_slices();
    levels();
    one_block_at_two_addresses();
    through_cublas();
    untouched_memory_is_free();
}
