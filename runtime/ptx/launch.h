// Runs a kernel. All that lies outside its blocks is reached through a PtxDevice.
#pragma once

#include "runtime/ptx/bitmap.h"
#include "runtime/ptx/program.h"

// An allocation, or a gap between allocations.
typedef struct PtxRegion {
    uint64_t start, size;
    unsigned char *bytes; // null for a gap: loads from it give 0, and stores to it are dropped
    bool faults;          // a gap that hardware would not let a kernel touch
    bool read_only;
    PtxBitmap *defined;        // the bytes that have a value; null if all do
    PtxBitmap *read, *written; // by this launch; null if nobody asks
    bool synchronizes;         // the launch used an atomic, volatile or acquiring access on it
    void *owner;               // for the device's use
} PtxRegion;

typedef enum PtxAddressing { PTX_WRAP, PTX_CLAMP, PTX_MIRROR, PTX_BORDER } PtxAddressing;

typedef struct PtxLevel {
    uint64_t start, pitch;
    uint32_t size[3]; // in texels; the last also counts layers and faces
} PtxLevel;

// A texture or a surface.
typedef struct PtxTexture {
    PtxType channel;
    uint32_t channels, level_count;
    PtxAddressing addressing[3];
    bool linear, linear_levels, normalized_coordinates, normalized_values, srgb;
    bool is_buffer; // plain memory, fetched by index
    float border[4], level_bias, min_level, max_level;
    PtxLevel levels[18];
} PtxTexture;

// Any of a launch's threads may call these, several at once.
typedef struct PtxDevice {
    // Describes what lies at an address. It is asked once for each region.
    void (*find)(void *self, uint64_t address, PtxRegion *region);
    bool (*find_texture)(void *self, uint64_t handle, PtxTexture *texture);
    void (*print)(void *self, bool is_error, const char *text, size_t length);
    uint64_t (*allocate)(void *self, uint64_t size);
    void (*release)(void *self, uint64_t address);
    bool (*start_thread)(void *(*body)(void *), void *argument); // detached
} PtxDevice;

// Why a launch ended early.
typedef enum PtxFault {
    PTX_NO_FAULT,
    PTX_ILLEGAL_ADDRESS,
    PTX_MISALIGNED_ADDRESS,
    PTX_INVALID_CALL,
    PTX_FAILED_ASSERT,
    PTX_TRAP,
    PTX_DEADLOCK,
    PTX_UNSUPPORTED,
    PTX_CANCELLED,
} PtxFault;

typedef enum PtxMistake {
    PTX_OUTSIDE_ALLOCATION,
    PTX_OUTSIDE_SHARED,
    PTX_OUTSIDE_LOCAL,
    PTX_MISALIGNED,
    PTX_READ_ONLY,
    PTX_UNINITIALIZED,
    PTX_MISTAKE_COUNT
} PtxMistake;

typedef struct PtxAccess {
    bool happened, writes;
    uint64_t address, size; // in shared memory, the address counts from its first byte
    uint64_t limit;         // the size of that shared memory
    uint32_t block[3], thread[3];
    PtxText file; // empty unless the module tells
    uint32_t line;
} PtxAccess;

typedef struct PtxLaunch {
    const PtxKernel *kernel;
    uint32_t grid[3], block[3], dynamic_shared;
    const unsigned char *params; // packed
    bool cooperative;
    unsigned threads; // how many of the CPU's it may use
    const PtxDevice *device;
    void *self; // for the device's functions

    // Other threads may use these two while it runs.
    _Atomic uint64_t blocks_started;
    _Atomic PtxFault fault;

    char unsupported[128];                 // the instruction or function, for PTX_UNSUPPORTED
    PtxAccess mistakes[PTX_MISTAKE_COUNT]; // the first of each kind
    struct {
        PtxRegion **items; // in order of address; the caller frees each, and the array
        size_t count;
    } regions;
} PtxLaunch;

// Returns when the kernel has ended. This thread takes part.
void ptx_run(PtxLaunch *launch);
