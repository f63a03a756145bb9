// Prints the microseconds that each of 20,000 small launches takes, waiting for them at the end.
#include <chrono>
#include <cstdio>

__global__ void bump(int *cells) { cells[threadIdx.x]++; }

int main()
{
    const int launches = 20000;
    int *cells;
    if (cudaMalloc(&cells, 32 * sizeof(int)) || cudaMemset(cells, 0, 32 * sizeof(int)))
        return 1;
    bump<<<1, 32>>>(cells); // loads the module
    cudaDeviceSynchronize();
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < launches; i++)
        bump<<<1, 32>>>(cells);
    if (cudaDeviceSynchronize() || cudaGetLastError())
        return 1;
    std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
    printf("%.2f\n", took.count() / launches);
    return cudaFree(cells);
}
