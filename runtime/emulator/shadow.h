// Memory as kernels see it: which bytes have a value, and which a launch reads and writes.
#pragma once

#include "runtime/base/backend.h"
#include "runtime/emulator/memory.h"
#include "runtime/ptx/launch.h"

// Describes what a kernel in the context finds at an address, and keeps it open for the kernel.
void shadow_open(Address address, const Context *context, PtxRegion *region);

typedef struct Touches {
    Touched *items;
    size_t count;
} Touches;

// Adds what the kernel touched there to the footprint.
void shadow_close(PtxRegion *region, Touches *footprint);

// The allocation at an address, even if a stream has yet to reach its release.
const Memory *shadow_memory(Address address);

// The bytes have been given values; by a copy, only those whose sources had one.
void shadow_fill(Address start, uint64_t size);
void shadow_copy(Address to, Address from, uint64_t size);

// Work has been skipped that may have written anything.
void shadow_fill_all(void);

// Whether that has ever happened, so that a kernel's inputs may be wrong.
bool shadow_is_tainted(void);

// The memory is freed in a stream's order, and then the stream gets there.
void shadow_retire(Memory *memory);
void shadow_release(Address start);

void shadow_drop(struct Shadow *shadow); // accepts null
