// Three ways to copy between two contexts. Only the second is right.
#include "check.h"

#include <cuda.h>

enum { BYTES = 4096 };

struct stage {
    CUcontext context;
    CUdeviceptr frame;
};

static void stage_open(struct stage *stage)
{
    CHECK(cuCtxCreate(&stage->context, NULL, 0, 0));
    CHECK(cuMemAlloc(&stage->frame, BYTES));
}

int main(void)
{
    struct stage decode, filter;
    CHECK(cuInit(0));
    stage_open(&decode);
    stage_open(&filter);

    CHECK(cuMemcpyDtoD(filter.frame, decode.frame, BYTES));
    CHECK(cuMemcpyPeer(filter.frame, filter.context, decode.frame, decode.context, BYTES));
    CHECK(cuMemcpyPeer(filter.frame, decode.context, decode.frame, filter.context, BYTES));

    CHECK(cuCtxDestroy(filter.context));
    CHECK(cuCtxDestroy(decode.context));
    return 0;
}
