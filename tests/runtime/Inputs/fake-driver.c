// Stands in for a real driver: enough to show that calls reach it unchanged.
#include <stdio.h>

static int allocations;

int cuInit(unsigned flags)
{
    return (int)flags;
}

int cuCtxCreate_v4(void **context, void *parameters, unsigned flags, int device)
{
    static char contexts[8], count;
    *context = &contexts[count++];
    return parameters || flags || device;
}

int cuMemAlloc_v2(unsigned long *memory, unsigned long size)
{
    *memory = 0x500000000000 + ++allocations * size;
    return 0;
}

int cuMemFree_v2(unsigned long memory)
{
    return --allocations < 0 || !memory;
}

int cuLaunchKernel(void *kernel, unsigned a, unsigned b, unsigned c, unsigned d, unsigned e,
                   unsigned f, unsigned shared, void *stream, void **params, void **extra)
{
    printf("launch %u %u %u %u %u %u %u\n", a, b, c, d, e, f, shared);
    return !kernel || stream || params || extra;
}

// The second wait finds a kernel's fault. The driver's own calls are not the program's.
int cuCtxSynchronize(void)
{
    static int waits;
    return cuInit(0) + (waits++ ? 700 : 0);
}

int cuGraphCreate(void **graph)
{
    *graph = &allocations;
    return 0;
}

int cuGraphChildGraphNodeGetGraph(void *node, void **graph)
{
    *graph = node ? node : &allocations;
    return 0;
}

int cuGraphDestroy(void *graph)
{
    return graph != &allocations;
}

int cuGraphGetNodes(void *graph)
{
    return graph != &allocations;
}
