// The runtime API as C sees it.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 13000

#include "driver_types.h"
#include "runtime/device.h"
#include "runtime/execution.h"
#include "runtime/graph.h"
#include "runtime/memory.h"
#include "runtime/texture.h"

#include "../removed/runtime.h"

#endif
