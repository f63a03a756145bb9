#include "common.h"
#include <thread>

struct Q {
    int pop();
    void push(int);
};

Q q;
static float *d;

int main()
{
    std::thread t([] {
        while (q.pop())
            CHECK(cudaMemset(d, 0, 64));
    });
    CHECK(cudaMalloc(&d, 64));
    q.push(1);
    q.push(0);
    t.join();
    CHECK(cudaFree(d));
}
