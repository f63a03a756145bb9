#include "common.h"
#include <thread>
int fd[2];
float *d;

int main()
{
    if (pipe(fd))
        return 1;
    std::thread t([] {
        char c;
        if (read(fd[0], &c, 1) != 1)
            return;
        CHECK(cudaMemset(d, 0, 64));
    });
    CHECK(cudaMalloc(&d, 64));
    if (write(fd[1], "x", 1) != 1)
        return 1;
    t.join();
    CHECK(cudaFree(d));
}
