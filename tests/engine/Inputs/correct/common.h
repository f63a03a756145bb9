#include "../../../rules/Inputs/check.h"

#include <cuda_runtime.h>
#include <pthread.h>
#include <stdint.h>
#include <unistd.h>
