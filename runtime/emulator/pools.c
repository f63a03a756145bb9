// Stream-ordered memory and its pools. A pool keeps nothing in reserve.
#include "runtime/base/protocol.h"
#include "runtime/emulator/capture.h"
#include "runtime/emulator/memory.h"

enum { RELEASE_THRESHOLD = 4 }; // the attributes before this one are ints

typedef struct Pool {
    Object object;
    int device;
    uint64_t readers;
    uint64_t settings[RELEASE_THRESHOLD + 1];
} Pool;

static Handle default_pools[RUN_MAX_DEVICES], current_pools[RUN_MAX_DEVICES];

static Handle pool_new(int device)
{
    Pool *pool = object_new(OBJECT_POOL, sizeof *pool, NULL);
    pool->device = device;
    for (int i = 1; i < RELEASE_THRESHOLD; i++)
        pool->settings[i] = 1;
    return object_handle(pool);
}

bool pool_grants(Handle handle, int device)
{
    const Pool *pool = object_find(OBJECT_POOL, handle);
    return !pool || pool->readers >> device & 1;
}

static int get_default(Handle *pool, int device)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    if (!default_pools[device])
        default_pools[device] = pool_new(device);
    return GIVE(pool, default_pools[device]);
}

static int get_current(Handle *pool, int device)
{
    if (device_exists(device) && object_find(OBJECT_POOL, current_pools[device]))
        return GIVE(pool, current_pools[device]);
    return get_default(pool, device);
}

static int set_current(int device, Handle handle)
{
    const Pool *pool = object_find(OBJECT_POOL, handle);
    if (!pool || pool->device != device)
        return INVALID_VALUE;
    current_pools[device] = handle;
    return SUCCESS;
}

typedef struct PoolProperties {
    int type, handle_types;
    MemoryLocation location;
} PoolProperties;

static int create(Handle *pool, const PoolProperties *properties)
{
    if (properties && properties->location.type != LOCATION_DEVICE)
        return request_unsupported();
    if (!properties || !device_exists(properties->location.id))
        return INVALID_VALUE;
    return GIVE(pool, pool_new(properties->location.id));
}

static int destroy(Handle handle)
{
    const Pool *pool = object_find(OBJECT_POOL, handle);
    if (!pool || handle == default_pools[pool->device])
        return INVALID_VALUE;
    return object_release(OBJECT_POOL, handle, INVALID_VALUE);
}

static int set_access(Handle handle, const AccessGrant *grants, size_t count)
{
    Pool *pool = object_find(OBJECT_POOL, handle);
    return pool ? memory_apply_grants(&pool->readers, grants, count) : INVALID_VALUE;
}

static int set_attribute(Handle handle, int attribute, const void *value)
{
    Pool *pool = object_find(OBJECT_POOL, handle);
    if (!pool || !value || attribute < 1)
        return INVALID_VALUE;
    if (attribute > RELEASE_THRESHOLD)
        return request_unsupported();
    pool->settings[attribute] =
        attribute == RELEASE_THRESHOLD ? *(const uint64_t *)value : *(const unsigned *)value;
    return SUCCESS;
}

static int get_attribute(Handle handle, int attribute, void *value)
{
    const Pool *pool = object_find(OBJECT_POOL, handle);
    if (!pool || attribute < 1)
        return INVALID_VALUE;
    if (attribute > RELEASE_THRESHOLD)
        return request_unsupported();
    return attribute == RELEASE_THRESHOLD ? GIVE((uint64_t *)value, pool->settings[attribute])
                                          : GIVE((unsigned *)value, pool->settings[attribute]);
}

static int trim(Handle handle)
{
    return object_find(OBJECT_POOL, handle) ? SUCCESS : INVALID_VALUE;
}

// The memory belongs to no context, and so outlives a reset.
static int allocate_from(Address *pointer, size_t size, Handle handle)
{
    const Pool *pool = object_find(OBJECT_POOL, handle);
    Status status = request->stream->capture ? SUCCESS : capture_check_unsafe();
    if (status != SUCCESS || !pool || !pointer)
        return status ? status : INVALID_VALUE;
    Memory *memory = size ? memory_new_on(pool->device, MEMORY_POOLED, size, NULL) : NULL;
    *pointer = object_handle(memory);
    if (memory) {
        memory->pool = handle;
        memory->permanent = request->stream->capture != NULL;
    }
    return memory || size == 0 ? SUCCESS : OUT_OF_MEMORY;
}

static int allocate_in_order(Address *pointer, size_t size)
{
    Handle pool = 0;
    get_current(&pool, request->context->device);
    return allocate_from(pointer, size, pool);
}

static int free_in_order(Address address)
{
    Memory *memory = memory_starting_at(address);
    if (!memory || memory->kind > MEMORY_POOLED)
        return !address                                   ? SUCCESS
               : memory && memory->kind == MEMORY_MANAGED ? NOT_SUPPORTED
                                                          : INVALID_VALUE;
    if (memory->permanent)
        return SUCCESS;
    if (request->stream->capture)
        return INVALID_VALUE; // a graph may free only what a graph allocated
    Status status = stream_submit(&(Work){WORK_RELEASE, .released = address});
    if (status == SUCCESS)
        memory_retire(memory);
    return status;
}

const Handler POOL_HANDLERS[] = {
    HANDLER(NEEDS_INIT, get_default, cudaDeviceGetDefaultMemPool cuDeviceGetDefaultMemPool),
    HANDLER(NEEDS_INIT, get_current, cudaDeviceGetMemPool cuDeviceGetMemPool),
    HANDLER(NEEDS_INIT, set_current, cudaDeviceSetMemPool cuDeviceSetMemPool),
    HANDLER(NEEDS_INIT, create, cudaMemPoolCreate cuMemPoolCreate),
    HANDLER(NEEDS_INIT, destroy, cudaMemPoolDestroy cuMemPoolDestroy),
    HANDLER(NEEDS_INIT, set_access, cudaMemPoolSetAccess cuMemPoolSetAccess),
    HANDLER(NEEDS_INIT, set_attribute, cudaMemPoolSetAttribute cuMemPoolSetAttribute),
    HANDLER(NEEDS_INIT, get_attribute, cudaMemPoolGetAttribute cuMemPoolGetAttribute),
    HANDLER(NEEDS_INIT, trim, cudaMemPoolTrimTo cuMemPoolTrimTo),
    HANDLER(NEEDS_CONTEXT, allocate_from, cudaMallocFromPoolAsync cuMemAllocFromPoolAsync),
    HANDLER(NEEDS_CONTEXT, allocate_in_order, cudaMallocAsync cuMemAllocAsync),
    HANDLER(NEEDS_CONTEXT, free_in_order, cudaFreeAsync cuMemFreeAsync),
    {0},
};
