#include "solver.h"

#include "../check.h"

#include <cuda_runtime_api.h>

static void *device_cells;

void solver_init(void)
{
    CHECK(cudaMalloc(&device_cells, SOLVER_CELLS * sizeof(float)));
    CHECK(cudaMemset(device_cells, 0, SOLVER_CELLS * sizeof(float)));
}

void solver_fetch(float *cells)
{
    CHECK(cudaMemcpy(cells, device_cells, SOLVER_CELLS * sizeof(float), cudaMemcpyDeviceToHost));
}

void solver_close(void)
{
    CHECK(cudaFree(device_cells));
    device_cells = NULL;
}
