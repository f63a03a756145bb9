// The driver API.
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#define CUDA_VERSION 13000

#include "driver/device.h"
#include "driver/execution.h"
#include "driver/graph.h"
#include "driver/memory.h"
#include "driver/texture.h"

#include "../removed/driver.h"

#endif
