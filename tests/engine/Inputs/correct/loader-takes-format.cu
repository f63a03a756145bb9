#include "common.h"
void load(float **, const char *, ...);

int main()
{
    float *d = 0;
    load(&d, "layer%d.bin", 3);
    CHECK(cudaMemset(d, 0, 64));
    CHECK(cudaFree(d));
}
