// Gives cudaDeviceProp its old fields back, by riding on the name of one that is new in CUDA 13.
// That moves later fields, so nothing that runs may be built with this header.
#pragma once

#include "../removed/properties.h"

#define hostNumaMultinodeIpcSupported hostNumaMultinodeIpcSupported, CUDAVET_REMOVED_PROPERTIES
