#include "runtime/emulator/contexts.h"

#include "runtime/base/protocol.h"
#include "runtime/base/settings.h"
#include "runtime/emulator/capture.h"

#include <string.h>

enum { SCHEDULE_MASK = 7, MAP_HOST = 8, KNOWN_FLAGS = 0xff };

typedef struct Device {
    Context *primary;
    unsigned retains;
    bool runtime_retains; // the runtime holds one of them
} Device;

static Device devices[RUN_MAX_DEVICES];
static THREAD_LOCAL Caller *this_caller;

static void caller_exits(void *data)
{
    Caller *leaving = data;
    library_enter();
    for (size_t i = 0; i < leaving->default_streams.count; i++)
        object_release(OBJECT_STREAM, leaving->default_streams.items[i], SUCCESS);
    free(leaving->default_streams.items);
    free(leaving->stack.items);
    free(leaving);
    this_caller = NULL;
    library_leave();
}

Caller *caller(void)
{
    static pthread_key_t key;
    static uint64_t count;
    if (!this_caller) {
        if (count == 0)
            pthread_key_create(&key, caller_exits);
        this_caller = NEW(Caller);
        this_caller->serial = ++count;
        pthread_setspecific(key, this_caller);
    }
    return this_caller;
}

bool device_exists(int device)
{
    return device >= 0 && device < settings()->devices;
}

static Context *top(void)
{
    return caller()->stack.count ? caller()->stack.items[caller()->stack.count - 1] : NULL;
}

static void replace_top(Context *context)
{
    caller()->stack.count -= top() != NULL;
    if (context)
        APPEND(caller()->stack, context);
}

static void revive(Context *context)
{
    static const size_t LIMITS[LIMIT_COUNT] = {1024, 8650752, 8388608, 8388608, 2048, 64, 9830400};
    if (context->alive)
        return;
    context->alive = true;
    context->fault = SUCCESS;
    context->peers = 0;
    memcpy(context->limits, LIMITS, sizeof LIMITS);
}

static void tear_down(Context *context)
{
    queues_wait(context, false);
    object_destroy_children(context);
    context->alive = false;
}

static Context *context_new(int device)
{
    Context *context = object_new(OBJECT_CONTEXT, sizeof *context, NULL);
    context->device = device;
    return context;
}

static Context *primary_of(int device)
{
    if (!devices[device].primary) {
        devices[device].primary = context_new(device);
        devices[device].primary->primary = true;
    }
    return devices[device].primary;
}

static Context *runtime_retain(int device)
{
    devices[device].retains += !devices[device].runtime_retains;
    devices[device].runtime_retains = true;
    revive(primary_of(device));
    return primary_of(device);
}

Status context_current(Context **context)
{
    *context = top() && top()->alive ? top() : NULL;
    return *context ? SUCCESS : top() ? CONTEXT_DESTROYED : INVALID_CONTEXT;
}

static int current_device(void)
{
    return top() ? top()->device : caller()->device;
}

Status context_bind(Context **context)
{
    if (!top() || top()->primary)
        replace_top(runtime_retain(current_device()));
    return context_current(context) ? INVALID_CONTEXT : SUCCESS;
}

Context *context_alive(Handle handle)
{
    Context *context = object_find(OBJECT_CONTEXT, handle);
    return context && context->alive ? context : NULL;
}

static bool flags_are_valid(unsigned flags)
{
    unsigned schedule = flags & SCHEDULE_MASK;
    return !(flags & ~KNOWN_FLAGS) && !(schedule & (schedule - 1));
}

static int initialize(unsigned flags)
{
    return flags ? INVALID_VALUE : SUCCESS;
}

static int create(Handle *handle, unsigned flags, int device)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    if (!handle || !flags_are_valid(flags))
        return INVALID_VALUE;
    Context *context = context_new(device);
    context->flags = flags;
    revive(context);
    APPEND(caller()->stack, context);
    return GIVE(handle, object_handle(context));
}

// Later versions put parameters for hardware partitions before the flags and the device.
static int create_with_parameters(Handle *handle)
{
    const uint64_t *end = request->call->values + request->call->count;
    return create(handle, (unsigned)end[-2], (int)end[-1]);
}

static int destroy(Handle handle)
{
    Context *context = context_alive(handle);
    if (!context || context->primary)
        return handle ? INVALID_CONTEXT : INVALID_VALUE;
    tear_down(context);
    if (top() == context)
        replace_top(NULL);
    return SUCCESS;
}

static Status find_to_make_current(Handle handle, Context **context)
{
    *context = object_find(OBJECT_CONTEXT, handle);
    if (!*context)
        return handle ? INVALID_CONTEXT : INVALID_VALUE;
    return (*context)->alive || (*context)->primary ? SUCCESS : CONTEXT_DESTROYED;
}

static int push(Handle handle)
{
    Context *context;
    Status status = find_to_make_current(handle, &context);
    if (status == SUCCESS)
        APPEND(caller()->stack, context);
    return status;
}

static int set_current(Handle handle)
{
    Context *context = NULL;
    Status status = handle ? find_to_make_current(handle, &context) : SUCCESS;
    if (status == SUCCESS)
        replace_top(context);
    return status;
}

static int get_current(Handle *handle)
{
    return GIVE(handle, object_handle(top()));
}

static int pop(Handle *handle)
{
    if (!top())
        return INVALID_CONTEXT;
    get_current(handle);
    replace_top(NULL);
    return SUCCESS;
}

static int retain_primary(Handle *handle, int device)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    devices[device].retains++;
    revive(primary_of(device));
    return GIVE(handle, object_handle(primary_of(device)));
}

static int reset_primary(int device)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    tear_down(primary_of(device));
    primary_of(device)->flags = 0;
    return SUCCESS;
}

static int release_primary(int device)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    if (devices[device].retains == 0)
        return INVALID_CONTEXT;
    if (--devices[device].retains > 0)
        return SUCCESS;
    devices[device].runtime_retains = false;
    return reset_primary(device);
}

static int set_primary_flags(int device, unsigned flags)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    if (!flags_are_valid(flags) || (request->from_driver_api && flags & MAP_HOST))
        return INVALID_VALUE;
    primary_of(device)->flags = flags;
    return SUCCESS;
}

static int get_primary_state(int device, unsigned *flags, int *active)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    return GIVE(flags, primary_of(device)->flags) | GIVE(active, primary_of(device)->alive);
}

static int set_device(int device)
{
    if (!device_exists(device))
        return INVALID_DEVICE;
    caller()->device = device;
    replace_top(runtime_retain(device));
    return SUCCESS;
}

static int initialize_device(int device, unsigned device_flags, unsigned flags)
{
    enum { FLAGS_ARE_VALID = 1 };
    if (!device_exists(device))
        return INVALID_DEVICE;
    runtime_retain(device);
    return flags & FLAGS_ARE_VALID ? set_primary_flags(device, device_flags) : SUCCESS;
}

static int get_device(int *device)
{
    return GIVE(device, current_device());
}

static int set_device_flags(unsigned flags)
{
    return set_primary_flags(current_device(), flags);
}

static int get_flags(unsigned *flags)
{
    const Context *context = top() ? top() : primary_of(current_device());
    return GIVE(flags, context->flags | (context->primary ? MAP_HOST : 0));
}

static int reset_device(void)
{
    return reset_primary(current_device());
}

// For calls whose context may be null for the current one.
static Status named_or_current(Handle handle, Context **context)
{
    if (!handle)
        return context_current(context);
    return (*context = context_alive(handle)) ? SUCCESS : INVALID_CONTEXT;
}

static int get_context_device(int *device, Handle handle)
{
    Context *context;
    Status status = named_or_current(handle, &context);
    return status ? status : GIVE(device, context->device);
}

static int get_api_version(Handle handle, unsigned *version)
{
    Context *context;
    Status status = named_or_current(handle, &context);
    return status ? status : GIVE(version, 3020);
}

static int get_context_id(Handle handle, uint64_t *id)
{
    Context *context;
    Status status = named_or_current(handle, &context);
    return status ? status : GIVE(id, object_handle(context));
}

static int synchronize(void)
{
    Status status = capture_check_context(request->context);
    if (status == SUCCESS)
        queues_wait(request->context, false);
    return status;
}

static int synchronize_named(Handle handle)
{
    Status status = named_or_current(handle, &request->context);
    return status ? (int)status : synchronize();
}

static int get_last_error(void)
{
    int status = caller()->last_error;
    caller()->last_error = SUCCESS;
    return status;
}

static int peek_at_last_error(void)
{
    return caller()->last_error;
}

const Handler CONTEXT_HANDLERS[] = {
    HANDLER(NEEDS_INIT, initialize, cuInit),
    HANDLER(NEEDS_INIT, create, cuCtxCreate),
    HANDLER(NEEDS_INIT, create_with_parameters, cuCtxCreate_v3 cuCtxCreate_v4),
    HANDLER(NEEDS_INIT, destroy, cuCtxDestroy),
    HANDLER(NEEDS_INIT, push, cuCtxPushCurrent),
    HANDLER(NEEDS_INIT, pop, cuCtxPopCurrent),
    HANDLER(NEEDS_INIT, set_current, cuCtxSetCurrent),
    HANDLER(NEEDS_INIT, get_current, cuCtxGetCurrent),
    HANDLER(NEEDS_INIT, retain_primary, cuDevicePrimaryCtxRetain),
    HANDLER(NEEDS_INIT, release_primary, cuDevicePrimaryCtxRelease),
    HANDLER(NEEDS_INIT, reset_primary, cuDevicePrimaryCtxReset),
    HANDLER(NEEDS_INIT, set_primary_flags, cuDevicePrimaryCtxSetFlags),
    HANDLER(NEEDS_INIT, get_primary_state, cuDevicePrimaryCtxGetState),
    HANDLER(NEEDS_INIT, set_device, cudaSetDevice),
    HANDLER(NEEDS_INIT, initialize_device, cudaInitDevice),
    HANDLER(NEEDS_INIT, get_device, cudaGetDevice),
    HANDLER(NEEDS_CONTEXT, get_device, cuCtxGetDevice),
    HANDLER(NEEDS_INIT, get_context_device, cuCtxGetDevice_v2),
    HANDLER(NEEDS_BINDING, set_device_flags, cudaSetDeviceFlags),
    HANDLER(NEEDS_INIT, get_flags, cudaGetDeviceFlags),
    HANDLER(NEEDS_CONTEXT, get_flags, cuCtxGetFlags),
    HANDLER(NEEDS_INIT, reset_device, cudaDeviceReset cudaThreadExit),
    HANDLER(NEEDS_INIT, get_api_version, cuCtxGetApiVersion),
    HANDLER(NEEDS_INIT, get_context_id, cuCtxGetId),
    HANDLER(NEEDS_CONTEXT, synchronize,
            cudaDeviceSynchronize cudaThreadSynchronize cuCtxSynchronize),
    HANDLER(NEEDS_INIT, synchronize_named, cuCtxSynchronize_v2),
    HANDLER(STARTS_RUNTIME, get_last_error, cudaGetLastError),
    HANDLER(STARTS_RUNTIME, peek_at_last_error, cudaPeekAtLastError),
    {0},
};
