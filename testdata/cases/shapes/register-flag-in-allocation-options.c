// A registration flag is mixed into the options of an allocation.
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

struct options { unsigned flags; };
int main(void)
{
    struct options o = {0};
    void *p;
#ifdef FIXED
    o.flags |= cudaHostAllocPortable;
#else
    o.flags |= cudaHostAllocPortable | cudaHostRegisterReadOnly; // BUG: wrong-flag
#endif
    CHECK(cudaHostAlloc(&p, 64, o.flags)); // BUG: wrong-flag
    CHECK(cudaFreeHost(p));
    return 0;
}
