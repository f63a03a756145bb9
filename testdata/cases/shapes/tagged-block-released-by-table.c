// Blocks are released through a table indexed by kind, two of whose entries are swapped.
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

enum kind { ON_HEAP, PINNED, ON_DEVICE };
struct block { enum kind kind; void *data; };
static void drop_pinned(void *p) { CHECK(cudaFreeHost(p)); } // BUG: mismatched-free
static void drop_device(void *p) { CHECK(cudaFree(p)); } // BUG: mismatched-free
#ifdef FIXED
static void (*const drop[])(void *) = {free, drop_pinned, drop_device};
#else
static void (*const drop[])(void *) = {free, drop_device, drop_pinned};
#endif
static struct block block_new(enum kind kind, size_t size)
{
    struct block block = {kind, NULL};
    if (kind == ON_HEAP) block.data = malloc(size);
    else CHECK(kind == PINNED ? cudaMallocHost(&block.data, size) : cudaMalloc(&block.data, size));
    return block;
}
int main(void)
{
    struct block blocks[] = {block_new(ON_HEAP, 8), block_new(PINNED, 8), block_new(ON_DEVICE, 8)};
    for (int i = 0; i < 3; i++) drop[blocks[i].kind](blocks[i].data);
    return 0;
}
