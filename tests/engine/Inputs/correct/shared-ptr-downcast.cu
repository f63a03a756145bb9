#include "common.h"
#include <memory>

struct A {
    float *a = 0;
};

struct Bb {
    float *q = 0;
};

struct D : A, Bb {
    float *p;
    float *z = 0;

    D()
    {
        CHECK(cudaMalloc(&p, 64));
    }

    ~D()
    {
        CHECK(cudaFree(p));
    }
};

int main()
{
    std::shared_ptr<Bb> b = std::make_shared<D>();
    auto d = std::static_pointer_cast<D>(b);
    CHECK(cudaMemset(d->p, 0, 4));
}
