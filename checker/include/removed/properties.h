// The fields of cudaDeviceProp that CUDA 13 removed. All are of type int.
#pragma once

#define CUDAVET_REMOVED_PROPERTIES \
    clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled, \
    maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
