#include "common.h"

struct Cfg {
    int pad;
    int n;
};

void add_option(const char *, int *);
void parse(int, char **);

int main(int c, char **v)
{
    int n = 1;
    add_option("n", &n);
    n = 4;
    parse(c, v);
    float *p;
    CHECK(cudaMalloc(&p, n));
    CHECK(cudaMemset(p, 0, 64));
    CHECK(cudaFree(p));
}
