// The constants and layouts of CUDA's binary interface that more than one part needs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The runtime and the driver number their common statuses alike.
typedef enum Status {
    SUCCESS = 0,
    INVALID_VALUE = 1,
    OUT_OF_MEMORY = 2,
    NOT_INITIALIZED = 3,
    UNLOADING = 4,
    INVALID_CONFIGURATION = 9,
    INVALID_PITCH = 12,
    INVALID_SYMBOL = 13,
    INVALID_CHANNELS = 20,
    INVALID_DIRECTION = 21,
    MISSING_CONFIGURATION = 52,
    INVALID_DEVICE_FUNCTION = 98,
    INVALID_DEVICE = 101,
    INVALID_IMAGE = 200,
    INVALID_CONTEXT = 201,
    UNSUPPORTED_LIMIT = 215,
    PEER_UNSUPPORTED = 217,
    FILE_NOT_FOUND = 301,
    OPERATING_SYSTEM = 304,
    INVALID_HANDLE = 400,
    ILLEGAL_STATE = 401,
    NOT_FOUND = 500,
    NOT_READY = 600,
    ILLEGAL_ADDRESS = 700,
    PEER_ALREADY_ENABLED = 704,
    PEER_NOT_ENABLED = 705,
    CONTEXT_DESTROYED = 709,
    ALREADY_REGISTERED = 712,
    NOT_REGISTERED = 713,
    NOT_PERMITTED = 800,
    NOT_SUPPORTED = 801,
    CAPTURE_UNSUPPORTED = 900,
    CAPTURE_INVALIDATED = 901,
    CAPTURE_MERGE = 902,
    CAPTURE_UNMATCHED = 903,
    CAPTURE_UNJOINED = 904,
    CAPTURE_ISOLATION = 905,
    CAPTURE_IMPLICIT = 906,
    CAPTURED_EVENT = 907,
    CAPTURE_WRONG_THREAD = 908,
    GRAPH_UPDATE_FAILED = 910,
} Status;

typedef enum BlasStatus {
    BLAS_NOT_INITIALIZED = 1,
    BLAS_ALLOC_FAILED = 3,
    BLAS_INVALID_VALUE = 7,
    BLAS_MAPPING_ERROR = 11,
    BLAS_EXECUTION_FAILED = 13,
    BLAS_INTERNAL_ERROR = 14,
    BLAS_NOT_SUPPORTED = 15,
} BlasStatus;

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
