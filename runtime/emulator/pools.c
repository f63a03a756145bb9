// Stream-ordered memory and its pools. A pool keeps nothing in reserve.
#include "runtime/base/protocol.h"
#include "runtime/emulator/capture.h"
#include "runtime/emulator/memory.h"

// The attributes before these are ints.
enum { RELEASE_THRESHOLD = 4, RESERVED_NOW, RESERVED_HIGH, USED_NOW, USED_HIGH };

typedef struct Pool {
    Object object;
    int device;
    bool on_host;
    uint64_t readers, used, most_used;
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

static int create(Handle *pool, const AllocationProperties *properties)
{
    if (!pool || !properties || !device_exists(properties->location.id))
        return INVALID_VALUE;
    *pool = pool_new(properties->location.id);
    ((Pool *)object_find(OBJECT_POOL, *pool))->on_host =
        properties->location.type != LOCATION_DEVICE;
    return SUCCESS;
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
    if (attribute == RESERVED_HIGH || attribute == USED_HIGH)
        pool->most_used = pool->used;
    if (attribute > RELEASE_THRESHOLD)
        return attribute == RESERVED_HIGH || attribute == USED_HIGH ? SUCCESS : INVALID_VALUE;
    pool->settings[attribute] =
        attribute == RELEASE_THRESHOLD ? *(const uint64_t *)value : *(const unsigned *)value;
    return SUCCESS;
}

static int get_attribute(Handle handle, int attribute, void *value)
{
    const Pool *pool = object_find(OBJECT_POOL, handle);
    if (!pool || attribute < 1 || attribute > USED_HIGH)
        return INVALID_VALUE;
    if (attribute > RELEASE_THRESHOLD)
        return GIVE((uint64_t *)value, attribute == RESERVED_NOW || attribute == USED_NOW
                                           ? pool->used
                                           : pool->most_used);
    return attribute == RELEASE_THRESHOLD ? GIVE((uint64_t *)value, pool->settings[attribute])
                                          : GIVE((unsigned *)value, pool->settings[attribute]);
}

static int trim(Handle handle)
{
    return object_find(OBJECT_POOL, handle) ? SUCCESS : INVALID_VALUE;
}

void pool_take_back(const Memory *memory)
{
    Pool *pool = object_find(OBJECT_POOL, memory->pool);
    if (pool)
        pool->used -= memory->object.range.size;
}

// The memory belongs to no context, and so outlives a reset.
static int allocate_from(Address *pointer, size_t size, Handle handle)
{
    Pool *pool = object_find(OBJECT_POOL, handle);
    Status status = request->stream->capture ? SUCCESS : capture_check_unsafe();
    if (status != SUCCESS || !pool || !pointer)
        return status ? status : INVALID_VALUE;
    MemoryKind kind = pool->on_host ? MEMORY_HOST_POOLED : MEMORY_POOLED;
    Memory *memory = size ? memory_new_on(pool->device, kind, size, NULL) : NULL;
    *pointer = object_handle(memory);
    if (!memory)
        return size ? OUT_OF_MEMORY : SUCCESS;
    memory->pool = handle;
    pool->used += size;
    pool->most_used = pool->used > pool->most_used ? pool->used : pool->most_used;
    memory->permanent = request->stream->capture != NULL;
    return memory->permanent ? stream_submit(&(Work){WORK_GRAPH_ALLOCATE, .released = *pointer})
                             : SUCCESS;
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
    if (!request->stream->capture && capture_check_unsafe() != SUCCESS)
        return CAPTURE_UNSUPPORTED;
    if (!memory || (memory->kind != MEMORY_DEVICE && !memory_is_pooled(memory)))
        return !address                                   ? SUCCESS
               : memory && memory->kind == MEMORY_MANAGED ? NOT_SUPPORTED
                                                          : INVALID_VALUE;
    if (memory->permanent && request->stream->capture)
        return stream_submit(&(Work){WORK_GRAPH_FREE, .released = address});
    memory->held_by_graph = false;
    if (memory->permanent)
        return SUCCESS;
    if (request->stream->capture)
        return INVALID_VALUE; // a graph may free only what a graph allocated
    Status status = stream_submit(&(Work){WORK_RELEASE, .released = address});
    if (status == SUCCESS)
        memory_retire(memory);
    return status;
}

// Graphs keep nothing in reserve here, so each of the four figures is what they now hold.
static int get_graph_memory(int device, unsigned attribute, uint64_t *bytes)
{
    enum { FIGURES = 4 };
    uint64_t total = 0;
    if (!device_exists(device))
        return INVALID_DEVICE;
    for (const Memory *memory = object_overlap(OBJECT_MEMORY, 0, INT64_MAX); memory;
         memory = object_overlap(OBJECT_MEMORY, range_end(&memory->object.range), INT64_MAX))
        total += memory->held_by_graph && memory->device == device ? memory->object.range.size : 0;
    return attribute < FIGURES ? GIVE(bytes, total) : INVALID_VALUE;
}

static int trim_graph_memory(int device)
{
    return device_exists(device) ? SUCCESS : INVALID_DEVICE;
}

const Handler POOL_HANDLERS[] = {
    HANDLER(NEEDS_INIT, get_graph_memory,
            cudaDeviceGetGraphMemAttribute cuDeviceGetGraphMemAttribute),
    HANDLER(NEEDS_INIT, trim_graph_memory, cudaDeviceGraphMemTrim cuDeviceGraphMemTrim),
    HANDLER(NEEDS_INIT, get_default, cudaDeviceGetDefaultMemPool cuDeviceGetDefaultMemPool),
    HANDLER(NEEDS_INIT, get_current, cudaDeviceGetMemPool cuDeviceGetMemPool),
    HANDLER(NEEDS_INIT, set_current, cudaDeviceSetMemPool cuDeviceSetMemPool),
    HANDLER(NEEDS_INIT | NEEDS_NO_CAPTURE, create, cudaMemPoolCreate cuMemPoolCreate),
    HANDLER(NEEDS_INIT, destroy, cudaMemPoolDestroy cuMemPoolDestroy),
    HANDLER(NEEDS_INIT, set_access, cudaMemPoolSetAccess cuMemPoolSetAccess),
    HANDLER(NEEDS_INIT | NEEDS_NO_CAPTURE, set_attribute,
            cudaMemPoolSetAttribute cuMemPoolSetAttribute),
    HANDLER(NEEDS_INIT | NEEDS_NO_CAPTURE, get_attribute,
            cudaMemPoolGetAttribute cuMemPoolGetAttribute),
    HANDLER(NEEDS_INIT | NEEDS_NO_CAPTURE, trim, cudaMemPoolTrimTo cuMemPoolTrimTo),
    HANDLER(NEEDS_CONTEXT, allocate_from, cudaMallocFromPoolAsync cuMemAllocFromPoolAsync),
    HANDLER(NEEDS_CONTEXT, allocate_in_order, cudaMallocAsync cuMemAllocAsync),
    HANDLER(NEEDS_CONTEXT, free_in_order, cudaFreeAsync cuMemFreeAsync),
    {0},
};
