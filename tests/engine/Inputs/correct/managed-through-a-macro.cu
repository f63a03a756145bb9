#include "common.h"

#define SHARED __managed__
SHARED __device__ bool again;

__global__ void step() { again = false; }

int main()
{
    again = true;
    while (again) {
        step<<<1, 1>>>();
        CHECK(cudaGetLastError());
        CHECK(cudaDeviceSynchronize());
    }
}
