#include "common.h"
#include <thread>
#include <future>
float *d;

int main()
{
    std::promise<void> p;
    std::shared_future<void> f = p.get_future().share();
    std::thread t([f] {
        f.wait();
        CHECK(cudaMemset(d, 0, 64));
    });
    CHECK(cudaMalloc(&d, 64));
    p.set_value();
    t.join();
    CHECK(cudaFree(d));
}
