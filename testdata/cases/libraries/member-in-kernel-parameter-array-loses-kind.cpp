// A library frees its device member as pinned memory. Elsewhere the member's address goes into a kernel's parameter array.
// gpus: 1
#include <cuda.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != CUDA_SUCCESS) exit(1); } while (0)

struct Job { CUdeviceptr table; CUfunction kernel; };

void job_open(Job *job) { OK(cuMemAlloc(&job->table, 4096)); }

void job_run(Job *job) {
    void *parameters[] = {&job->table};
    OK(cuLaunchKernel(job->kernel, 1, 1, 1, 32, 1, 1, 0, nullptr, parameters, nullptr));
}

void job_close(Job *job) {
#ifdef FIXED
    OK(cuMemFree(job->table));
#else
    OK(cuMemFreeHost((void *)job->table)); // BUG: mismatched-free
#endif
}
