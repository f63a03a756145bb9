#include "runtime/emulator/launch.h"

#include "rules/call.h"
#include "runtime/base/backend.h"
#include "runtime/base/settings.h"
#include "runtime/emulator/execute.h"
#include "runtime/emulator/modules.h"
#include "runtime/emulator/streams.h"

enum { MAX_THREADS = 1024, MAX_BLOCK_DEPTH = 64, MAX_GRID_HEIGHT = 65535, WARP = 32 };
enum { DEFAULT_SHARED = 48 << 10, MAX_SHARED = 232448, RESERVED_SHARED = 1024 };
enum {
    PROCESSORS = 132,
    PROCESSOR_THREADS = 2048,
    PROCESSOR_BLOCKS = 32,
    PROCESSOR_SHARED = 233472,
    PROCESSOR_REGISTERS = 65536
};
enum { ASSUMED_REGISTERS = 32, ARCHITECTURE = 90, MAX_NESTED_LAUNCHES = 8 };

static unsigned thread_limit(const Kernel *kernel)
{
    return kernel->max_threads && kernel->max_threads < MAX_THREADS ? kernel->max_threads
                                                                    : MAX_THREADS;
}

static unsigned *opted_shared(Kernel *kernel)
{
    return &kernel->max_dynamic_shared[request->context ? request->context->device : 0];
}

static unsigned shared_limit(Kernel *kernel)
{
    unsigned left =
        kernel->static_shared < DEFAULT_SHARED ? DEFAULT_SHARED - kernel->static_shared : 0;
    return *opted_shared(kernel) ? *opted_shared(kernel) : left;
}

// Each quarter of a processor gives registers to whole warps, eight to a thread at a time.
static unsigned resident_threads(const Kernel *kernel)
{
    unsigned registers =
        (unsigned)round_up(kernel->registers ? kernel->registers : ASSUMED_REGISTERS, 8);
    unsigned threads = PROCESSOR_REGISTERS / 4 / (registers * WARP) * 4 * WARP;
    return threads < PROCESSOR_THREADS ? threads : PROCESSOR_THREADS;
}

static unsigned largest_block(const Kernel *kernel)
{
    return resident_threads(kernel) < thread_limit(kernel) ? resident_threads(kernel)
                                                           : thread_limit(kernel);
}

static int resident_blocks(const Kernel *kernel, unsigned threads, size_t shared_bytes)
{
    size_t by_threads = resident_threads(kernel) / round_up(threads, WARP);
    size_t by_shared =
        shared_bytes > MAX_SHARED
            ? 0
            : PROCESSOR_SHARED / (shared_bytes + kernel->static_shared + RESERVED_SHARED);
    size_t blocks = by_threads < by_shared ? by_threads : by_shared;
    return blocks < PROCESSOR_BLOCKS ? (int)blocks : PROCESSOR_BLOCKS;
}

static bool shape_is_valid(const Launch *launch, Kernel *kernel)
{
    Dim3 grid = launch->grid, block = launch->block;
    uint64_t threads = (uint64_t)block.x * block.y * block.z;
    return block.x <= MAX_THREADS && block.y <= MAX_THREADS && block.z <= MAX_BLOCK_DEPTH &&
           threads > 0 && threads <= thread_limit(kernel) && grid.x > 0 && grid.x <= INT32_MAX &&
           grid.y > 0 && grid.y <= MAX_GRID_HEIGHT && grid.z > 0 && grid.z <= MAX_GRID_HEIGHT &&
           launch->shared_bytes <= shared_limit(kernel);
}

// A kernel faults only if it is certain to dereference what the device cannot reach.
static Status predict_fault(const Launch *launch, const Kernel *kernel)
{
    for (size_t i = 0; i < kernel->slots.count; i++) {
        const Slot *slot = &kernel->slots.items[i];
        Address address;
        if (slot->access & ACCESS_ALWAYS &&
            kernel_slot_value(kernel, slot, launch->params, launch->extra, &address) &&
            !memory_is_reachable(address, request->context))
            return ILLEGAL_ADDRESS;
    }
    return SUCCESS;
}

static Status check_resources(const Launch *launch, const Kernel *kernel)
{
    Dim3 grid = launch->grid, cluster = launch->cluster;
    unsigned threads = launch->block.x * launch->block.y * launch->block.z;
    if (threads > resident_threads(kernel))
        return OUT_OF_RESOURCES;
    if (cluster.x && cluster.y && cluster.z &&
        (grid.x % cluster.x || grid.y % cluster.y || grid.z % cluster.z))
        return INVALID_CLUSTER;
    uint64_t room = (uint64_t)PROCESSORS * resident_blocks(kernel, threads, launch->shared_bytes);
    return launch->cooperative && (uint64_t)grid.x * grid.y * grid.z > room ? COOPERATIVE_TOO_LARGE
                                                                            : SUCCESS;
}

int launch_kernel(const Launch *given)
{
    const Context *home;
    Launch launch = *given;
    Kernel *kernel = function_kernel(launch.function, &home);
    if (!kernel || (home && home != request->context))
        return INVALID_HANDLE;
    if (!shape_is_valid(&launch, kernel))
        return !request->from_driver_api && functions_are_runtime_12() ? INVALID_CONFIGURATION
                                                                       : INVALID_VALUE;
    if (kernel->params.count && !launch.params && !launch.extra)
        return INVALID_VALUE;
    launch.cooperative |= strstr(request->call->function->name, "Cooperative") != NULL;
    launch.cluster = launch.cluster.x ? launch.cluster : kernel->cluster;
    Status status = check_resources(&launch, kernel);
    if (status != SUCCESS)
        return status;
    uint64_t ticket = verify_ticket();
    Job *job =
        settings()->executes
            ? execute_prepare(&launch, kernel, function_program(launch.function, kernel), ticket)
            : NULL;
    return job_submit(job, ticket, job ? SUCCESS : predict_fault(&launch, kernel));
}

// In both APIs they follow the stream in a launch's configuration.
static void read_attributes(const Handle *stream, Launch *launch)
{
    enum { COOPERATIVE = 2, CLUSTER = 4 };
    const struct {
        const struct {
            int id, padding;
            Dim3 value;
            char rest[52];
        } *items;
        unsigned count;
    } *attributes = (const void *)(stream + 1);
    for (unsigned i = 0; attributes->items && i < attributes->count; i++) {
        if (attributes->items[i].id == COOPERATIVE)
            launch->cooperative = attributes->items[i].value.x;
        if (attributes->items[i].id == CLUSTER)
            launch->cluster = attributes->items[i].value;
    }
}

static int launch_on_current_device(const Launch *launch)
{
    Context *current;
    if (context_current(&current) == SUCCESS && current->device != request->context->device)
        return INVALID_HANDLE; // the stream is another device's
    return launch_kernel(launch);
}

static int launch_for_runtime(Handle function, Dim3 grid, Dim3 block, void **params,
                              size_t shared_bytes)
{
    return launch_on_current_device(
        &(Launch){function, grid, block, shared_bytes, .params = params});
}

static int launch_configured(const RuntimeLaunch *shape, Handle function, void **params)
{
    if (!shape)
        return INVALID_VALUE;
    Launch launch = {function, shape->grid, shape->block, shape->shared_bytes, .params = params};
    read_attributes(&shape->stream, &launch);
    return launch_on_current_device(&launch);
}

static int launch_driver_configured(const DriverLaunch *shape, Handle function, void **params,
                                    void **extra)
{
    if (!shape)
        return INVALID_VALUE;
    Launch launch = {function, shape->grid,   shape->block, shape->shared_bytes,
                     params,   .extra = extra};
    read_attributes(&shape->stream, &launch);
    return launch_kernel(&launch);
}

static int launch_for_driver(Handle function)
{
    const uint64_t *number = request->call->values;
    return launch_kernel(&(Launch){function,
                                   {number[1], number[2], number[3]},
                                   {number[4], number[5], number[6]},
                                   (unsigned)number[7],
                                   (void **)invocation_value(request->call, 'a'),
                                   .extra = (void **)invocation_value(request->call, 'x')});
}

// What stands between <<< and >>> waits here while the arguments are evaluated.
static THREAD_LOCAL struct {
    RuntimeLaunch items[MAX_NESTED_LAUNCHES];
    unsigned count;
} configurations;

static unsigned push_configuration(Dim3 grid, Dim3 block, size_t shared_bytes, Handle stream)
{
    unsigned at = configurations.count++ % MAX_NESTED_LAUNCHES;
    configurations.items[at] = (RuntimeLaunch){grid, block, shared_bytes, stream};
    return SUCCESS;
}

static int pop_configuration(Dim3 *grid, Dim3 *block, size_t *shared_bytes, Handle *stream)
{
    if (configurations.count == 0)
        return caller()->last_error = MISSING_CONFIGURATION;
    const RuntimeLaunch *shape =
        &configurations.items[--configurations.count % MAX_NESTED_LAUNCHES];
    *grid = shape->grid;
    *block = shape->block;
    *shared_bytes = shape->shared_bytes;
    *stream = shape->stream;
    return SUCCESS;
}

static Kernel *kernel_of_request(void)
{
    const Context *home;
    return function_kernel(invocation_value(request->call, 'k'), &home);
}

static Status no_such_kernel(void)
{
    return request->from_driver_api ? INVALID_HANDLE : INVALID_DEVICE_FUNCTION;
}

typedef struct FunctionAttributes {
    size_t shared_bytes, constant_bytes, local_bytes;
    int max_threads, registers, ptx_version, binary_version, cache_mode, max_dynamic_shared;
    int shared_carveout, cluster[6];
} FunctionAttributes;

static int get_attributes(FunctionAttributes *attributes)
{
    Kernel *kernel = kernel_of_request();
    if (!kernel)
        return no_such_kernel();
    int registers = kernel->registers ? (int)kernel->registers : ASSUMED_REGISTERS;
    return GIVE(attributes,
                (FunctionAttributes){.shared_bytes = kernel->static_shared,
                                     .max_threads = (int)largest_block(kernel),
                                     .registers = registers,
                                     .ptx_version = kernel->architecture ? (int)kernel->architecture
                                                                         : ARCHITECTURE,
                                     .binary_version = ARCHITECTURE,
                                     .max_dynamic_shared = (int)shared_limit(kernel),
                                     .shared_carveout = -1});
}

static int get_attribute(int *value, unsigned attribute)
{
    FunctionAttributes all = {0};
    int status = get_attributes(&all);
    const int values[] = {all.max_threads,
                          (int)all.shared_bytes,
                          0,
                          0,
                          all.registers,
                          all.ptx_version,
                          all.binary_version,
                          all.cache_mode,
                          all.max_dynamic_shared,
                          all.shared_carveout};
    if (status != SUCCESS)
        return status;
    return attribute < COUNT_OF(values) ? GIVE(value, values[attribute]) : request_unsupported();
}

static int set_preference(void)
{
    return kernel_of_request() ? SUCCESS : no_such_kernel();
}

static int set_attribute(Handle function, int attribute, int value)
{
    (void)function;
    enum { MAX_DYNAMIC_SHARED = 8 };
    Kernel *kernel = kernel_of_request();
    if (!kernel || attribute != MAX_DYNAMIC_SHARED)
        return set_preference();
    if (value < 0 || value + (int64_t)kernel->static_shared > MAX_SHARED)
        return INVALID_VALUE;
    *opted_shared(kernel) = value;
    return SUCCESS;
}

static int get_name(const char **name)
{
    const Kernel *kernel = kernel_of_request();
    return kernel ? GIVE(name, kernel->name) : no_such_kernel();
}

static int get_occupancy(int *blocks, Handle function, int threads, size_t shared_bytes)
{
    (void)function;
    const Kernel *kernel = kernel_of_request();
    if (!kernel)
        return no_such_kernel();
    return threads > 0 ? GIVE(blocks, resident_blocks(kernel, threads, shared_bytes))
                       : INVALID_VALUE;
}

static int get_best_block(int *grid, int *block, Handle function, void *sizer, size_t shared_bytes,
                          int limit)
{
    (void)function;
    const Kernel *kernel = kernel_of_request();
    if (!kernel || sizer)
        return kernel ? request_unsupported() : (int)no_such_kernel();
    int threads =
        limit > 0 && limit < (int)largest_block(kernel) ? limit : (int)largest_block(kernel);
    return GIVE(block, threads) |
           GIVE(grid, PROCESSORS * resident_blocks(kernel, threads, shared_bytes));
}

// clang-format off
const Handler LAUNCH_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, launch_for_runtime, cudaLaunchKernel cudaLaunchCooperativeKernel),
    HANDLER(NEEDS_CONTEXT, launch_configured, cudaLaunchKernelExC),
    HANDLER(NEEDS_CONTEXT, launch_for_driver, cuLaunchKernel cuLaunchCooperativeKernel),
    HANDLER(NEEDS_CONTEXT, launch_driver_configured, cuLaunchKernelEx),
    HANDLER(NEEDS_NOTHING, push_configuration, cudaPushCallConfiguration),
    HANDLER(NEEDS_NOTHING, pop_configuration, cudaPopCallConfiguration),
    HANDLER(NEEDS_BINDING, get_attributes, cudaFuncGetAttributes),
    HANDLER(NEEDS_BINDING, get_attribute, cuFuncGetAttribute cuKernelGetAttribute),
    HANDLER(NEEDS_BINDING, set_attribute, cudaFuncSetAttribute cuFuncSetAttribute),
    HANDLER(NEEDS_BINDING, set_preference, cudaFuncSetCacheConfig cuFuncSetCacheConfig
            cudaFuncSetSharedMemConfig cuFuncSetSharedMemConfig),
    HANDLER(NEEDS_BINDING, get_name, cudaFuncGetName cuFuncGetName cuKernelGetName),
    HANDLER(NEEDS_CONTEXT, get_occupancy, cudaOccupancyMaxActiveBlocksPerMultiprocessor
            cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
            cuOccupancyMaxActiveBlocksPerMultiprocessor
            cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags),
    HANDLER(NEEDS_CONTEXT, get_best_block, cuOccupancyMaxPotentialBlockSize
            cuOccupancyMaxPotentialBlockSizeWithFlags),
    {0},
};
// clang-format on
