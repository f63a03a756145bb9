#include "common.h"

struct T {
    float *p;
    size_t flags;
};

void mk(T *t)
{
    CHECK(cudaMalloc(&t->p, 64));
    t->flags = 1;
}

float rd(T *t)
{
    if (!(t->flags & 1))
        return t->p[0];
    return 0;
}
