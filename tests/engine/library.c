// With no main, what a field is always given stands for what it holds.
// RUN: %expect %s
#include "check.h"

#include <cuda_runtime.h>

struct plan {
    float *coefficients, *either;
};

static void allocate(float **out)
{
    CHECK(cudaMalloc((void **)out, 64));
}

void plan_open(struct plan *plan, int on_device)
{
    allocate(&plan->coefficients);
    if (on_device)
        allocate(&plan->either);
    else
        plan->either = malloc(64);
}

float plan_first(const struct plan *plan)
{
    return plan->coefficients[0]; // error: host-access-to-device
}

float plan_other(const struct plan *plan)
{
    return plan->either[0];
}

void plan_close(struct plan *plan)
{
    free(plan->coefficients); // error: mismatched-free
    free(plan->either);
}
