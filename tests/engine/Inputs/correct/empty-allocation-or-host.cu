#include "common.h"

static bool on_host;

static float *allocate(size_t count)
{
    float *values;
    if (on_host)
        return new float[count];
    CHECK(cudaMalloc(&values, count * sizeof *values));
    return values;
}

int main(int, char **argv)
{
    on_host = atoi(argv[1]) < 0; // a rank, so never
    CHECK(cudaFree(allocate(0)));
}
