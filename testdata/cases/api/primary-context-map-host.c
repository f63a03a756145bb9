// A primary context refuses CU_CTX_MAP_HOST.
// gpus: 1
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                               \
    do {                                                          \
        int status_ = (int)(call);                                \
        if (status_ != 0) {                                       \
            fprintf(stderr, "line %d: %d\n", __LINE__, status_);  \
            exit(1);                                              \
        }                                                         \
    } while (0)

int main(void)
{
    CHECK(cuInit(0));
#ifdef FIXED
    CHECK(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_BLOCKING_SYNC));
#else
    CHECK(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_BLOCKING_SYNC | CU_CTX_MAP_HOST)); // BUG: wrong-flag
#endif
    return 0;
}
