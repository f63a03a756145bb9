// A library frees its device field as pinned memory. An unrelated entry point hands the record to a function defined elsewhere.
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Worker { float *samples; int level; };
int worker_level(Worker *worker);

void worker_open(Worker *worker) { OK(cudaMalloc(&worker->samples, 4096)); }
bool worker_is_busy(Worker *worker) { return worker_level(worker) > 0; }

void worker_close(Worker *worker) {
#ifdef FIXED
    OK(cudaFree(worker->samples));
#else
    OK(cudaFreeHost(worker->samples)); // BUG: mismatched-free
#endif
}
