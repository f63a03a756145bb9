// A library takes scratch memory through a table of allocator hooks in its state, and one function never gives it back.
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define NEED(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct hooks {
    cudaError_t (*take)(void *user, void **block, size_t bytes);
    cudaError_t (*give)(void *user, void *block);
    void *user;
};
struct session { const struct hooks *memory; };

static cudaError_t plain_take(void *user, void **block, size_t bytes) { return cudaMalloc(block, bytes); } // BUG: leak
static cudaError_t plain_give(void *user, void *block) { return cudaFree(block); }
static const struct hooks plain = { plain_take, plain_give, NULL };

void session_open(struct session *s, const struct hooks *custom) { s->memory = custom ? custom : &plain; }

void session_round_trip(struct session *s, int *values, size_t n)
{
    void *scratch;
    NEED(s->memory->take(s->memory->user, &scratch, n * sizeof *values)); // BUG: leak
    NEED(cudaMemcpy(scratch, values, n * sizeof *values, cudaMemcpyHostToDevice));
    NEED(cudaMemcpy(values, scratch, n * sizeof *values, cudaMemcpyDeviceToHost));
#ifdef FIXED
    NEED(s->memory->give(s->memory->user, scratch));
#endif
} // BUG: leak
