#include "runtime/emulator/memory.h"

#include "runtime/base/fences.h"
#include "runtime/base/protocol.h"
#include "runtime/emulator/capture.h"
#include "runtime/emulator/shadow.h"

#include <unistd.h>

enum { HOST_PORTABLE = 1, HOST_MAPPED = 2, HOST_WRITE_COMBINED = 4 };
enum { PITCH_ALIGNMENT = 512 };

static uint64_t used[RUN_MAX_DEVICES];

bool memory_charge(int device, int64_t size)
{
    if (used[device] + size > DEVICE_MEMORY)
        return false;
    used[device] += size;
    return true;
}

static int64_t charge_for(MemoryKind kind, uint64_t size)
{
    return kind <= MEMORY_INTERNAL ? (int64_t)round_up(size, PITCH_ALIGNMENT) : 0;
}

static void release_all_but_addresses(void *object)
{
    const Memory *memory = object;
    const Range *range = &memory->object.range;
    shadow_drop(memory->shadow);
    memory_charge(memory->device, -charge_for(memory->kind, range->size));
    pool_take_back(memory);
    if (memory->kind == MEMORY_REGISTERED)
        fences_remove(range->start, range->size);
    if (memory->file >= 0 || memory->kind == MEMORY_MAPPED)
        arena_back(range->start, round_up(range->size, PAGE), -1, 0);
    if (memory->kind == MEMORY_MAPPED)
        arena_expose(range->start, range->size, -1);
    if (memory->file >= 0)
        close(memory->file);
}

static void release(void *object)
{
    release_all_but_addresses(object);
    arena_give_back(object_handle(object));
}

Memory *memory_adopt(MemoryKind kind, Address start, uint64_t size, void *owner)
{
    Memory *memory = object_new_at(OBJECT_MEMORY, sizeof *memory, owner, start, size);
    memory->object.dispose = release_all_but_addresses;
    memory->kind = kind;
    memory->context = request->context;
    memory->device = request->context ? request->context->device : 0;
    memory->file = -1;
    return memory;
}

Memory *memory_new_on(int device, MemoryKind kind, uint64_t size, void *owner)
{
    Address start = arena_take(kind >= MEMORY_MANAGED ? SPACE_HOST : SPACE_DEVICE, size, PAGE);
    if (!start)
        return NULL;
    if (!memory_charge(device, charge_for(kind, size))) {
        arena_give_back(start);
        return NULL;
    }
    Memory *memory = memory_adopt(kind, start, size, owner);
    memory->object.dispose = release;
    memory->device = device;
    return memory;
}

Memory *memory_new(MemoryKind kind, uint64_t size, void *owner)
{
    return memory_new_on(request->context ? request->context->device : 0, kind, size, owner);
}

Status memory_apply_grants(uint64_t *readers, const AccessGrant *grants, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (grants && grants[i].location.type > LOCATION_DEVICE)
            continue; // the host can always use its own memory here
        if (!grants || grants[i].location.type != LOCATION_DEVICE ||
            !device_exists(grants[i].location.id))
            return INVALID_VALUE;
        uint64_t bit = 1ULL << grants[i].location.id;
        *readers = grants[i].flags ? *readers | bit : *readers & ~bit;
    }
    return SUCCESS;
}

void memory_retire(Memory *memory)
{
    shadow_retire(memory);
    memory->object.dispose = release_all_but_addresses;
    object_destroy(memory);
}

Memory *memory_starting_at(Address address)
{
    Memory *memory = memory_at(address);
    return object_handle(memory) == address ? memory : NULL;
}

bool memory_spans(const Memory *memory, Address start, uint64_t size)
{
    while (memory && size > range_end(&memory->object.range) - start)
        memory = memory->kind == MEMORY_MAPPED ? memory_at(range_end(&memory->object.range)) : NULL;
    return memory != NULL;
}

bool memory_is_reachable(Address address, const Context *context)
{
    const Memory *memory = memory_at(address);
    // Hardware does not notice freed memory.
    return memory ? memory_admits(memory, context) : arena_holds(address);
}

bool memory_admits(const Memory *memory, const Context *context)
{
    if (memory->kind == MEMORY_MAPPED)
        return memory->readers >> context->device & 1;
    if (memory->kind >= MEMORY_IMPORTED || memory->device == context->device)
        return true;
    if (memory->kind == MEMORY_POOLED)
        return pool_grants(memory->pool, context->device);
    return context->peers >> memory->device & 1;
}

static int allocate_kind(Address *pointer, size_t size, MemoryKind kind, unsigned flags)
{
    if (!pointer || (size == 0 && request->from_driver_api && kind != MEMORY_PINNED))
        return INVALID_VALUE;
    if (size && capture_check_unsafe() != SUCCESS)
        return CAPTURE_UNSUPPORTED;
    Memory *memory = size ? memory_new(kind, size, request->context) : NULL;
    *pointer = object_handle(memory);
    if (memory)
        memory->flags = flags | HOST_MAPPED;
    return memory || size == 0 ? SUCCESS : OUT_OF_MEMORY;
}

static int allocate_device(Address *pointer, size_t size)
{
    return allocate_kind(pointer, size, MEMORY_DEVICE, 0);
}

static int allocate_pitched(Address *pointer, size_t *pitch, size_t width, size_t height)
{
    size_t size;
    if (!pitch)
        return INVALID_VALUE;
    *pitch = round_up(width, PITCH_ALIGNMENT);
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &size))
        return OUT_OF_MEMORY;
    return allocate_device(pointer, size);
}

static int allocate_3d(PitchedPointer *result, Extent extent)
{
    size_t rows;
    if (!result || __builtin_mul_overflow(extent.height, extent.depth, &rows))
        return INVALID_VALUE;
    *result = (PitchedPointer){.width = extent.width, .height = extent.height};
    return allocate_pitched(&result->start, &result->pitch, extent.width, rows);
}

static int allocate_managed(Address *pointer, size_t size, unsigned flags)
{
    enum { ATTACH_GLOBAL = 1, ATTACH_HOST = 2 };
    if (flags != ATTACH_GLOBAL && flags != ATTACH_HOST)
        return INVALID_VALUE;
    return allocate_kind(pointer, size, MEMORY_MANAGED, 0);
}

static int allocate_host_with_flags(Address *pointer, size_t size, unsigned flags)
{
    if (flags & ~(HOST_PORTABLE | HOST_MAPPED | HOST_WRITE_COMBINED))
        return INVALID_VALUE;
    return allocate_kind(pointer, size, MEMORY_PINNED, flags);
}

static int allocate_host(Address *pointer, size_t size)
{
    return allocate_host_with_flags(pointer, size, 0);
}

// Waits for the device first. Meanwhile another thread may free the memory.
static int release_kinds(Address address, unsigned kinds)
{
    Memory *memory = memory_starting_at(address);
    if (!memory || !(kinds >> memory->kind & 1))
        return address ? INVALID_VALUE : SUCCESS;
    memory->held_by_graph = false;
    if (memory->permanent)
        return memory_is_pooled(memory) ? SUCCESS : INVALID_VALUE;
    if (memory->reopened) {
        memory->reopened--;
        return SUCCESS;
    }
    queues_wait(memory->kind >= MEMORY_MANAGED ? NULL : memory->context, true);
    if (request->context)
        queues_wait(request->context, true);
    return object_release(OBJECT_MEMORY, address, INVALID_VALUE);
}

int memory_free(Address address)
{
    return release_kinds(address, 1 << MEMORY_DEVICE | 1 << MEMORY_POOLED |
                                      1 << MEMORY_HOST_POOLED | 1 << MEMORY_MANAGED);
}

static int free_host(Address address)
{
    return release_kinds(address, 1 << MEMORY_PINNED);
}

static int close_imported(Address address)
{
    return release_kinds(address, 1 << MEMORY_IMPORTED);
}

static int register_host(Address address, size_t size, unsigned flags)
{
    if (!address || !size || address + size < address || arena_holds(address) ||
        flags & ~(HOST_PORTABLE | HOST_MAPPED | REGISTER_READ_ONLY))
        return INVALID_VALUE;
    if (object_overlap(OBJECT_MEMORY, address, size))
        return ALREADY_REGISTERED;
    memory_adopt(MEMORY_REGISTERED, address, size, request->context)->flags = flags | HOST_MAPPED;
    return SUCCESS;
}

static int unregister_host(Address address)
{
    if (!memory_at(address))
        return address ? NOT_REGISTERED : INVALID_VALUE;
    return release_kinds(address, 1 << MEMORY_REGISTERED);
}

static int get_info(size_t *free_bytes, size_t *total)
{
    (void)GIVE(free_bytes, DEVICE_MEMORY - used[request->context->device]);
    (void)GIVE(total, DEVICE_MEMORY);
    return SUCCESS;
}

enum { TO_FREE = NEEDS_BINDING | NEEDS_NO_CAPTURE };

const Handler MEMORY_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, allocate_device, cudaMalloc cuMemAlloc),
    HANDLER(NEEDS_CONTEXT, allocate_pitched, cudaMallocPitch cuMemAllocPitch),
    HANDLER(NEEDS_CONTEXT, allocate_3d, cudaMalloc3D),
    HANDLER(NEEDS_CONTEXT, allocate_managed, cudaMallocManaged cuMemAllocManaged),
    HANDLER(NEEDS_CONTEXT, allocate_host, cudaMallocHost cuMemAllocHost),
    HANDLER(NEEDS_CONTEXT, allocate_host_with_flags, cudaHostAlloc cuMemHostAlloc),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, register_host, cudaHostRegister cuMemHostRegister),
    HANDLER(TO_FREE, memory_free, cudaFree cuMemFree),
    HANDLER(TO_FREE, free_host, cudaFreeHost cuMemFreeHost),
    HANDLER(TO_FREE, close_imported, cudaIpcCloseMemHandle cuIpcCloseMemHandle),
    HANDLER(TO_FREE, unregister_host, cudaHostUnregister cuMemHostUnregister),
    HANDLER(NEEDS_CONTEXT, get_info, cudaMemGetInfo cuMemGetInfo),
    {0},
};
