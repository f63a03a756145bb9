// Each stream works on its own slice of one managed array, and the host reads a slice once its stream is done.
#include <vector>
#include "../../examples/check.h"

__global__ void fill(int *slice, int value) { slice[threadIdx.x] = value; }
int main(int argc, char **) {
    const int lanes = argc + 3, width = 32;
    std::vector<cudaStream_t> streams(lanes);
    int *all, sum = 0;
    CHECK(cudaMallocManaged(&all, lanes * width * sizeof(int)));
    for (int i = 0; i < lanes; i++) {
        CHECK(cudaStreamCreate(&streams[i]));
        all[i * width] = 0;
        fill<<<1, width, 0, streams[i]>>>(all + i * width, i);
    }
    CHECK(cudaGetLastError());
    for (int i = lanes - 1; i >= 0; i--) {
        CHECK(cudaStreamSynchronize(streams[i]));
        for (int j = 0; j < width; j++) sum += all[i * width + j];
        CHECK(cudaStreamDestroy(streams[i]));
    }
    CHECK(cudaFree(all));
    return sum < 0;
}
