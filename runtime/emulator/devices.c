// What the devices say about themselves. They are all alike, and each can reach every other.
#include "runtime/base/settings.h"
#include "runtime/emulator/memory.h"

#include <stdio.h>
#include <string.h>

enum { ATTRIBUTE_COUNT = 148, PCI_BUS = 33, MAJOR = 75, MINOR = 76, UUID_SIZE = 16 };
enum { VERSION_13 = 13000, VERSION_12 = 12080 };

static const struct {
    int value;
    unsigned offset_13, offset_12;
} ATTRIBUTES[ATTRIBUTE_COUNT] = {
#include "runtime/emulator/attributes.def"
};

static int get_count(int *count)
{
    return GIVE(count, settings()->devices);
}

static int get_handle(int *handle, int device)
{
    return device_exists(device) ? GIVE(handle, device) : INVALID_DEVICE;
}

static int get_attribute(int *value, int attribute, int device)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    if (attribute < 1 || attribute >= ATTRIBUTE_COUNT)
        return INVALID_VALUE;
    return GIVE(value, attribute == PCI_BUS ? device + 1 : ATTRIBUTES[attribute].value);
}

static int get_compute_capability(int *major, int *minor, int device)
{
    return get_attribute(major, MAJOR, device) | get_attribute(minor, MINOR, device);
}

static Status check_text(const char *text, int size, int device)
{
    return !device_exists(device) ? INVALID_DEVICE : !text || size < 1 ? INVALID_VALUE : SUCCESS;
}

static int get_name(char *name, int size, int device)
{
    Status status = check_text(name, size, device);
    if (status == SUCCESS)
        snprintf(name, size, "cudavet emulated device");
    return status;
}

static int get_bus_id(char *id, int size, int device)
{
    Status status = check_text(id, size, device);
    if (status == SUCCESS)
        snprintf(id, size, "0000:%02X:00.0", device + 1);
    return status;
}

static int get_by_bus_id(int *device, const char *id)
{
    char known[32];
    for (int i = 0; id && get_bus_id(known, sizeof known, i) == SUCCESS; i++)
        if (strcasecmp(id, known) == 0)
            return GIVE(device, i);
    return INVALID_DEVICE;
}

static int get_uuid(char *uuid, int device)
{
    Status status = check_text(uuid, UUID_SIZE, device);
    if (status == SUCCESS)
        snprintf(uuid, UUID_SIZE, "cudavet-%07u", (unsigned)device % 100);
    return status;
}

static int get_total_memory(size_t *bytes, int device)
{
    return device_exists(device) ? GIVE(bytes, DEVICE_MEMORY) : INVALID_DEVICE;
}

static int fill_properties(char *properties, int device, bool for_12)
{
    enum { NAME_SIZE = 256, TOTAL_MEMORY_OFFSET = 288, SIZE_13 = 1008, SIZE_12 = 1032 };
    Status status = check_text(properties, NAME_SIZE, device);
    if (status != SUCCESS)
        return status;
    memset(properties, 0, for_12 ? SIZE_12 : SIZE_13);
    get_name(properties, NAME_SIZE, device);
    get_uuid(properties + NAME_SIZE, device);
    get_total_memory((size_t *)(properties + TOTAL_MEMORY_OFFSET), device);
    for (int i = 1; i < ATTRIBUTE_COUNT; i++) {
        unsigned offset = for_12 ? ATTRIBUTES[i].offset_12 : ATTRIBUTES[i].offset_13;
        if (offset)
            get_attribute((int *)(properties + offset), i, device);
    }
    return SUCCESS;
}

static int get_properties(char *properties, int device)
{
    return fill_properties(properties, device, false);
}

static int get_properties_12(char *properties, int device)
{
    return fill_properties(properties, device, true);
}

static int choose_device(int *device)
{
    return GIVE(device, 0);
}

static int get_driver_version(int *version)
{
    return GIVE(version, VERSION_13);
}

static int get_runtime_version(int *version)
{
    return GIVE(version, functions_are_runtime_12() ? VERSION_12 : VERSION_13);
}

static int can_access_peer(int *can, int device, int peer)
{
    return device_exists(device) && device_exists(peer) ? GIVE(can, device != peer)
                                                        : INVALID_DEVICE;
}

static int get_peer_attribute(int *value, int attribute, int from, int to)
{
    enum { ACCESS_SUPPORTED = 2, ARRAY_ACCESS_SUPPORTED = 4 };
    if (!device_exists(from) || !device_exists(to) || from == to)
        return INVALID_DEVICE;
    return GIVE(value, attribute == ACCESS_SUPPORTED || attribute == ARRAY_ACCESS_SUPPORTED);
}

static int enable_peer(int peer, unsigned flags)
{
    if (!device_exists(peer))
        return INVALID_DEVICE;
    if (flags)
        return INVALID_VALUE;
    if (peer == request->context->device)
        return PEER_UNSUPPORTED;
    if (request->context->peers >> peer & 1)
        return PEER_ALREADY_ENABLED;
    request->context->peers |= 1ULL << peer;
    return SUCCESS;
}

static int disable_peer(int peer)
{
    if (!device_exists(peer))
        return INVALID_DEVICE;
    if (!(request->context->peers >> peer & 1))
        return PEER_NOT_ENABLED;
    request->context->peers &= ~(1ULL << peer);
    return SUCCESS;
}

static int enable_peer_context(Handle handle, unsigned flags)
{
    const Context *peer = context_alive(handle);
    return peer ? enable_peer(peer->device, flags) : INVALID_CONTEXT;
}

static int disable_peer_context(Handle handle)
{
    const Context *peer = context_alive(handle);
    return peer ? disable_peer(peer->device) : INVALID_CONTEXT;
}

static int get_limit(size_t *value, unsigned limit)
{
    return limit < LIMIT_COUNT ? GIVE(value, request->context->limits[limit]) : UNSUPPORTED_LIMIT;
}

static int set_limit(unsigned limit, size_t value)
{
    if (limit >= LIMIT_COUNT)
        return UNSUPPORTED_LIMIT;
    request->context->limits[limit] = value;
    return SUCCESS;
}

static int get_cache_config(int *config)
{
    return GIVE(config, request->context->cache_config);
}

static int set_cache_config(int config)
{
    if (config < 0 || config > 3)
        return INVALID_VALUE;
    request->context->cache_config = config;
    return SUCCESS;
}

// These only tune or measure speed, so there is nothing for them to do.
static int accept_hint(void)
{
    return SUCCESS;
}

const Handler DEVICE_HANDLERS[] = {
    HANDLER(NEEDS_INIT, get_count, cudaGetDeviceCount cuDeviceGetCount),
    HANDLER(NEEDS_INIT, get_handle, cuDeviceGet),
    HANDLER(NEEDS_INIT, get_attribute, cudaDeviceGetAttribute cuDeviceGetAttribute),
    HANDLER(NEEDS_INIT, get_compute_capability, cuDeviceComputeCapability),
    HANDLER(NEEDS_INIT, get_name, cuDeviceGetName),
    HANDLER(NEEDS_INIT, get_bus_id, cudaDeviceGetPCIBusId cuDeviceGetPCIBusId),
    HANDLER(NEEDS_INIT, get_by_bus_id, cudaDeviceGetByPCIBusId cuDeviceGetByPCIBusId),
    HANDLER(NEEDS_INIT, get_uuid, cuDeviceGetUuid),
    HANDLER(NEEDS_INIT, get_total_memory, cuDeviceTotalMem),
    HANDLER(NEEDS_INIT, get_properties, cudaGetDeviceProperties),
    HANDLER(NEEDS_INIT, get_properties_12, cudaGetDeviceProperties_v2),
    HANDLER(NEEDS_INIT, choose_device, cudaChooseDevice),
    HANDLER(STARTS_RUNTIME, get_driver_version, cudaDriverGetVersion cuDriverGetVersion),
    HANDLER(NEEDS_NOTHING, get_runtime_version, cudaRuntimeGetVersion),
    HANDLER(NEEDS_INIT, can_access_peer, cudaDeviceCanAccessPeer cuDeviceCanAccessPeer),
    HANDLER(NEEDS_INIT, get_peer_attribute, cudaDeviceGetP2PAttribute cuDeviceGetP2PAttribute),
    HANDLER(NEEDS_CONTEXT, enable_peer, cudaDeviceEnablePeerAccess),
    HANDLER(NEEDS_CONTEXT, disable_peer, cudaDeviceDisablePeerAccess),
    HANDLER(NEEDS_CONTEXT, enable_peer_context, cuCtxEnablePeerAccess),
    HANDLER(NEEDS_CONTEXT, disable_peer_context, cuCtxDisablePeerAccess),
    HANDLER(NEEDS_CONTEXT, get_limit, cudaDeviceGetLimit cudaThreadGetLimit cuCtxGetLimit),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, set_limit,
            cudaThreadSetLimit cudaDeviceSetLimit cuCtxSetLimit),
    HANDLER(NEEDS_CONTEXT, get_cache_config,
            cudaThreadGetCacheConfig cudaDeviceGetCacheConfig cuCtxGetCacheConfig),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, set_cache_config,
            cudaThreadSetCacheConfig cudaDeviceSetCacheConfig cuCtxSetCacheConfig),
    HANDLER(NEEDS_CONTEXT, accept_hint,
            cudaProfilerStart cudaProfilerStop cuProfilerStart cuProfilerStop
                cudaCtxResetPersistingL2Cache cuCtxResetPersistingL2Cache cudaStreamSetAttribute
                    cuStreamSetAttribute cudaDeviceSetSharedMemConfig cudaDeviceGraphMemTrim),
    {0},
};
