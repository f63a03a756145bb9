// Nothing checks the launch, so its fault comes back from cublasFree in a destructor, which then
// decodes cuBLAS's status as the runtime's and prints an unrelated error.
// Build with -DFIXED for the correct program.
#include "check.h"

#include <cublas.h>

__global__ void scale(float *cells, float factor)
{
    cells[threadIdx.x] *= factor;
}

class Matrix {
  public:
    explicit Matrix(int count) { CHECK(cublasAlloc(count, sizeof(float), (void **)&cells_)); }
    Matrix(const Matrix &) = delete;
    ~Matrix()
    {
        cublasStatus status = cublasFree(cells_);
        if (status == CUBLAS_STATUS_SUCCESS)
            return;
#ifdef FIXED
        fprintf(stderr, "cannot free a matrix: cuBLAS status %d\n", status);
#else
        fprintf(stderr, "cannot free a matrix: %s\n", cudaGetErrorString((cudaError_t)status));
#endif
    }
    float *cells() const { return cells_; }

  private:
    float *cells_ = nullptr;
};

int main(int argc, char **argv)
{
    CHECK(cublasInit());
    Matrix weights(32);
    scale<<<1, argc > 1 ? atoi(argv[1]) : 32>>>(weights.cells(), 0.5f);
#ifdef FIXED
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
#endif
}
