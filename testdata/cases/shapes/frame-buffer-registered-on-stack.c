// A function registers its own stack buffer and returns without unregistering it.
#include <cuda_runtime_api.h>
#include "../../examples/check.h"

static void send_frame(void *device, int shade)
{
    _Alignas(4096) char frame[8192];
    memset(frame, shade, sizeof frame);
    CHECK(cudaHostRegister(frame, sizeof frame, cudaHostRegisterDefault)); // BUG: host-registration
    CHECK(cudaMemcpy(device, frame, sizeof frame, cudaMemcpyHostToDevice));
#ifdef FIXED
    CHECK(cudaHostUnregister(frame));
#endif
}
int main(void)
{
    void *device;
    CHECK(cudaMalloc(&device, 8192));
    for (int shade = 0; shade < 3; shade++) send_frame(device, shade);
    CHECK(cudaFree(device));
    return 0;
}
