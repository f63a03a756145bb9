#include "common.h"

struct S {
    int k;
    float *b[3];
};

void alloc_all(float **, int);

int main()
{
    S s = {};
    alloc_all(s.b, 3);
    CHECK(cudaMemset(s.b[1], 0, 64));
}
