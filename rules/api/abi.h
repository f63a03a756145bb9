// The constants and layouts of CUDA's binary interface that more than one part needs.
#pragma once

#include "rules/api/statuses.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Handle;
typedef uint64_t Address;

enum { REGISTER_READ_ONLY = 8 };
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
    enum { LOCATION_DEVICE = 1, LOCATION_HOST, LOCATION_HOST_NUMA } type;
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

typedef struct KernelNode {
    Handle function;
    Dim3 grid, block;
    unsigned shared_bytes;
    void **params, **extra;
} KernelNode;

typedef struct FillNode {
    Address start;
    size_t pitch;
    unsigned value, element_size;
    size_t width, height;
} FillNode;

// How a pool's properties begin, and those of physical memory.
typedef struct AllocationProperties {
    int type, handle_types;
    MemoryLocation location;
    uint64_t reserved[2];
} AllocationProperties;

typedef struct PointerAttributes {
    MemoryType type;
    int device;
    Address device_pointer, host_pointer;
} PointerAttributes;

// cudaMemcpyKind, which has a bit for each end that is on the device
enum { HOST_TO_HOST, HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE, BY_ADDRESS };

typedef struct RuntimeSide {
    Handle array;
    Extent position;
    PitchedPointer pointer;
} RuntimeSide;

typedef struct RuntimeCopy {
    RuntimeSide from, to;
    Extent extent;
    int direction;
} RuntimeCopy;

typedef struct RuntimePeerCopy {
    RuntimeSide from;
    int from_device;
    RuntimeSide to;
    int to_device;
    Extent extent;
} RuntimePeerCopy;

typedef struct DriverPlace {
    MemoryType type;
    Address host, device;
    Handle array;
} DriverPlace;

typedef struct DriverCopy2D {
    struct {
        size_t x, y;
        DriverPlace place;
        size_t pitch;
    } sides[2]; // the source first
    size_t width, height;
} DriverCopy2D;

typedef struct DriverCopy {
    struct {
        Extent position;
        size_t level;
        DriverPlace place;
        Handle context;
        size_t pitch, rows;
    } sides[2];
    Extent extent;
} DriverCopy;

typedef void HostFunction(void *data);
typedef void StreamCallback(Handle stream, int status, void *data);
