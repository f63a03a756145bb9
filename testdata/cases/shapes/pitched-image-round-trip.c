// Pitched rows are copied with the pitch that the allocation returned.
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

enum { WIDTH = 100, HEIGHT = 7 };
int main(void)
{
    static float image[HEIGHT][WIDTH];
    char *device;
    size_t pitch;
    CHECK(cudaMallocPitch((void **)&device, &pitch, sizeof image[0], HEIGHT));
    CHECK(cudaMemset(device, 0, pitch * HEIGHT));
    CHECK(cudaMemcpy2D(device, pitch, image, sizeof image[0], sizeof image[0], HEIGHT, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy2D(&image[0][WIDTH - 1], sizeof image[0], device, pitch, sizeof(float), HEIGHT, cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpy(image[HEIGHT - 1], device + (HEIGHT - 1) * pitch, sizeof image[0], cudaMemcpyDeviceToHost));
    CHECK(cudaFree(device));
    return 0;
}
