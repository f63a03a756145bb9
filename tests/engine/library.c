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

struct view {
    float *data;
    int on_host;
};

void view_open(struct view *view)
{
    allocate(&view->data);
    view->on_host = 0;
}

void view_close(struct view *view)
{
    if (view->on_host)
        CHECK(cudaFreeHost(view->data));
    else
        CHECK(cudaFree(view->data));
}
