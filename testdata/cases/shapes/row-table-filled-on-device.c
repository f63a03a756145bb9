// The table of row pointers lives on the device, and the host indexes it.
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

typedef struct { int rows; float **row; } Matrix;
static void matrix_open(Matrix *m, int rows, int columns)
{
    m->rows = rows;
    CHECK(cudaMalloc((void **)&m->row, rows * sizeof *m->row));
    for (int r = 0; r < rows; r++) {
        float *line;
        CHECK(cudaMalloc((void **)&line, columns * sizeof *line));
#ifdef FIXED
        CHECK(cudaMemcpy(m->row + r, &line, sizeof line, cudaMemcpyHostToDevice));
#else
        m->row[r] = line; // BUG: host-access-to-device
#endif
    }
}
int main(int argc, char **argv)
{
    static Matrix m;
    matrix_open(&m, argc > 1 ? atoi(argv[1]) : 100, 50);
    return 0;
}
