#include "common.h"

struct T {
    float *p;
    const char *dev;
};

void mk(T *t)
{
    CHECK(cudaMalloc(&t->p, 64));
}

float rd(T *t)
{
    if (!strcmp(t->dev, "cpu"))
        return t->p[0];
    return 0;
}
