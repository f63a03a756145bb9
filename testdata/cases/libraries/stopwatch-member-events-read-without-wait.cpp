// A library stopwatch reads the time between its member events without waiting.
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Stopwatch {
    cudaEvent_t from, to;
    Stopwatch();
    float stop();
};

Stopwatch::Stopwatch() {
    OK(cudaEventCreate(&from));
    OK(cudaEventCreate(&to));
    OK(cudaEventRecord(from));
}

float Stopwatch::stop() {
    OK(cudaEventRecord(to));
#ifdef FIXED
    OK(cudaEventSynchronize(to));
#endif
    float millis;
    OK(cudaEventElapsedTime(&millis, from, to)); // BUG: unfinished-event
    return millis;
}
