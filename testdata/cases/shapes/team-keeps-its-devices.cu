// Each team member selects its device in one region and relies on it in the next.
#include <omp.h>
#include "../../examples/check.h"

__global__ void fill(int *p) { *p = 1; }
int main() {
    int n, *block[16];
    CHECK(cudaGetDeviceCount(&n));
#pragma omp parallel num_threads(n)
    {
        int t = omp_get_thread_num();
        CHECK(cudaSetDevice(t));
        CHECK(cudaMalloc(&block[t], 4));
    }
#pragma omp parallel num_threads(n)
    {
        int t = omp_get_thread_num();
        fill<<<1, 1>>>(block[t]);
        CHECK(cudaGetLastError());
        CHECK(cudaFree(block[t]));
    }
}
