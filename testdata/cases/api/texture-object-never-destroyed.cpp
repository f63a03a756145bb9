// A library call has a helper wrap its array in a texture object, then frees the array but never destroys the object.
// gpus: 1
#include <cuda_runtime.h>

static bool sampler_for(cudaArray_t image, cudaTextureObject_t& sampler) {
    cudaResourceDesc what = {};
    what.resType = cudaResourceTypeArray;
    what.res.array.array = image;
    cudaTextureDesc how = {};
    return cudaCreateTextureObject(&sampler, &what, &how, nullptr) == cudaSuccess; // BUG: leak
}

bool can_sample(size_t width, size_t height) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
    cudaArray_t image;
    if (cudaMallocArray(&image, &format, width, height) != cudaSuccess) return false;
    cudaTextureObject_t sampler;
    bool good = sampler_for(image, sampler);
#ifdef FIXED
    if (good) good = cudaDestroyTextureObject(sampler) == cudaSuccess;
#endif
    return cudaFreeArray(image) == cudaSuccess && good; // BUG: leak
}

#ifdef DRIVER
int main() { return can_sample(32, 32) && can_sample(64, 64) ? 0 : 1; }
#endif
