#include "common.h"
#include <memory>

struct N {
    std::unique_ptr<N> next;
    float *d;
};

void f(N *n)
{
    CHECK(cudaFree(n->d));
    n->next.reset();
}
