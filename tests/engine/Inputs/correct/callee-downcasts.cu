#include "common.h"

struct Base {
    int k;
};

struct D : Base {
    float *p;
};

void init(Base *);

struct W {
    int x;
    D d;
};

int main()
{
    W w = {};
    init(&w.d);
    CHECK(cudaMemset(w.d.p, 0, 4));
}
