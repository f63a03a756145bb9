// The constants and layouts of CUDA's binary interface that more than one part needs.
#pragma once

#include "rules/api/statuses.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Handle;
typedef uint64_t Address;

enum { STREAM_LEGACY = 1, STREAM_PER_THREAD = 2 };
typedef enum CaptureMode { CAPTURE_GLOBAL, CAPTURE_THREAD_LOCAL, CAPTURE_RELAXED } CaptureMode;

typedef struct Dim3 {
    unsigned x, y, z;
} Dim3;

typedef struct Extent {
    size_t width, height, depth;
} Extent;

typedef struct PitchedPointer {
    Address start;
    size_t pitch, width, height;
} PitchedPointer;

typedef struct MemoryLocation {
    enum { LOCATION_DEVICE = 1 } type;
    int id;
} MemoryLocation;

typedef struct AccessGrant {
    MemoryLocation location;
    unsigned flags; // 0: none
} AccessGrant;

typedef enum MemoryType {
    TYPE_UNREGISTERED,
    TYPE_HOST,
    TYPE_DEVICE,
    TYPE_MANAGED = 3, // to the runtime
    TYPE_ARRAY = 3,   // to the driver
    TYPE_UNIFIED,
} MemoryType;

typedef struct RuntimeLaunch {
    Dim3 grid, block;
    size_t shared_bytes;
    Handle stream;
} RuntimeLaunch;

typedef struct DriverLaunch {
    Dim3 grid, block;
    unsigned shared_bytes;
    Handle stream;
} DriverLaunch;

typedef void HostFunction(void *data);
typedef void StreamCallback(Handle stream, int status, void *data);
