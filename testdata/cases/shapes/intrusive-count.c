// An intrusive count frees the block with its last reference.
#include <cuda_runtime_api.h>
#include <stdatomic.h>
#include "../../examples/check.h"

typedef struct { atomic_int refs; void *data; } Blob;
static Blob *blob_new(void) { Blob *b = malloc(sizeof *b); if (!b) abort(); atomic_init(&b->refs, 1); CHECK(cudaMalloc(&b->data, 64)); return b; }
static Blob *blob_ref(Blob *b) { atomic_fetch_add(&b->refs, 1); return b; }
static void blob_unref(Blob *b) { if (atomic_fetch_sub(&b->refs, 1) == 1) { CHECK(cudaFree(b->data)); free(b); } }
int main(void)
{
    Blob *a = blob_new(), *b = blob_ref(a);
    blob_unref(a);
    CHECK(cudaMemset(b->data, 0, 64));
    blob_unref(b);
    return 0;
}
