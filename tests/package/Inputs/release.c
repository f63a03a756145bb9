#include "release.h"

int release(void *buffer)
{
    return RELEASE(buffer) != cudaSuccess;
}
