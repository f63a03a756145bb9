// A library releases a cudaArray_t with cudaFree. Its type says what it is, though its maker is not in sight.
// gpus: 1
#include <cuda_runtime.h>
#include <stdlib.h>

#define OK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Volume { cudaArray_t texels; };

void volume_close(Volume *volume) {
#ifdef FIXED
    OK(cudaFreeArray(volume->texels));
#else
    OK(cudaFree(volume->texels)); // BUG: mismatched-free
#endif
}
