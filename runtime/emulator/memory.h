// Allocations of every kind, by address.
#pragma once

#include "runtime/emulator/arena.h"
#include "runtime/emulator/contexts.h"

#define DEVICE_MEMORY (80ULL << 30)

typedef enum MemoryKind {
    MEMORY_DEVICE,
    MEMORY_POOLED,
    MEMORY_INTERNAL, // behind an array or a device variable
    MEMORY_MAPPED,   // by cuMemMap
    MEMORY_IMPORTED, // from another process
    MEMORY_MANAGED,
    MEMORY_PINNED,
    MEMORY_REGISTERED,
    MEMORY_HOST_POOLED,
} MemoryKind;

typedef struct Memory {
    Object object;
    MemoryKind kind;
    int device;
    unsigned flags;
    Context *context;   // null for what belongs to none
    uint64_t readers;   // the other devices that were granted access
    int file;           // what its pages are shared through, or -1
    bool permanent;     // a graph or a module holds it, so freeing it does nothing
    bool held_by_graph; // a launch has allocated it, and nothing has freed it since
    unsigned reopened;  // how many more times an imported allocation is open
    Handle pool;
    struct Shadow *shadow;
} Memory;

static inline Memory *memory_at(Address address)
{
    return object_find(OBJECT_MEMORY, address);
}

static inline bool memory_is_pinned(const Memory *memory)
{
    return memory && memory->kind >= MEMORY_PINNED;
}

static inline bool memory_is_pooled(const Memory *memory)
{
    return memory->kind == MEMORY_POOLED || memory->kind == MEMORY_HOST_POOLED;
}

// On the device of the request's context, if it has one. Null if there is no room.
Memory *memory_new(MemoryKind kind, uint64_t size, void *owner);
Memory *memory_new_on(int device, MemoryKind kind, uint64_t size, void *owner);

// The same for addresses that are already there.
Memory *memory_adopt(MemoryKind kind, Address start, uint64_t size, void *owner);

// Counts bytes against a device's memory, or with a negative size gives them back.
bool memory_charge(int device, int64_t size);

// As cudaFree does.
int memory_free(Address address);

// Destroys it at once, but leaves its bytes to be given back with arena_give_back.
void memory_retire(Memory *memory);

// The memory that starts at an address, or null.
Memory *memory_starting_at(Address address);

// Whether all the bytes are within one allocation, or a run of mappings.
bool memory_spans(const Memory *first, Address start, uint64_t size);

// Whether a kernel in the context could dereference the address.
bool memory_is_reachable(Address address, const Context *context);
bool memory_admits(const Memory *memory, const Context *context);

// Updates a set of devices that may use some memory.
Status memory_apply_grants(uint64_t *readers, const AccessGrant *grants, size_t count);

// Whether a pool lets a device use its memory.
bool pool_grants(Handle pool, int device);

// The memory, which may be a pool's, is going.
void pool_take_back(const Memory *memory);
