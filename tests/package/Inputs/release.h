#include <cuda_runtime.h>

#define RELEASE cudaFreeHost

int release(void *buffer);
