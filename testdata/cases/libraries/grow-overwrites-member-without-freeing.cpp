// A library's growable array replaces its block, and never frees the old one.
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Column {
    float *cells = nullptr;
    size_t count = 0;
    void grow(size_t wanted);
    ~Column();
};

void Column::grow(size_t wanted) {
    float *larger;
    OK(cudaMalloc(&larger, wanted * sizeof(float)));
    if (cells) OK(cudaMemcpy(larger, cells, count * sizeof(float), cudaMemcpyDeviceToDevice));
#ifdef FIXED
    OK(cudaFree(cells));
#endif
    cells = larger; // BUG: leak
    count = wanted;
}

Column::~Column() { OK(cudaFree(cells)); }
