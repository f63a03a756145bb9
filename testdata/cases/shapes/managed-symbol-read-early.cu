// A __managed__ counter is printed before the kernel that counts has finished.
#include "../../examples/check.h"

__managed__ int hits;
__global__ void count(int *total) { atomicAdd(total, 1); }
int main() {
    count<<<4, 32>>>(&hits);
    CHECK(cudaGetLastError());
#ifdef FIXED
    CHECK(cudaDeviceSynchronize());
#endif
    printf("%d\n", hits); // BUG: unsynchronized-access
}
