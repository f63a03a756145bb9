#include "runtime/emulator/execute.h"

#include "runtime/base/log.h"
#include "runtime/emulator/heap.h"
#include "runtime/emulator/shadow.h"
#include "runtime/emulator/textures.h"

#include <sched.h>
#include <stdio.h>

enum { NAME_SIZE = 96, NEARBY = 1 << 16 };

typedef struct KernelJob {
    Job job;
    Program *program;
    const PtxKernel *kernel;
    Dim3 grid, block;
    uint32_t shared_bytes;
    bool cooperative;
    uint64_t ticket;
    char name[NAME_SIZE];
    _Alignas(16) unsigned char params[];
} KernelJob;

typedef struct Execution {
    PtxLaunch launch;
    const KernelJob *job;
    Context *context;
    struct Execution *next;
} Execution;

static Execution *running;

static void find(void *self, uint64_t address, PtxRegion *region)
{
    lock_take();
    shadow_open(address, ((Execution *)self)->context, region);
    lock_release();
}

static bool find_texture(void *self, uint64_t handle, PtxTexture *texture)
{
    (void)self;
    lock_take();
    bool found = texture_describe(handle, texture);
    lock_release();
    return found;
}

static void print(void *self, bool is_error, const char *text, size_t length)
{
    (void)self;
    fwrite(text, 1, length, is_error ? stderr : stdout);
}

static uint64_t allocate_block(void *self, uint64_t size)
{
    lock_take();
    Address start = heap_allocate(((Execution *)self)->context, size);
    lock_release();
    return start;
}

static void release_block(void *self, uint64_t address)
{
    lock_take();
    heap_release(((Execution *)self)->context, address);
    lock_release();
}

typedef struct Helper {
    void *(*body)(void *);
    void *argument;
} Helper;

static void *run_helper(void *argument)
{
    inside_library = true;
    Helper helper = *(Helper *)argument;
    free(argument);
    return helper.body(helper.argument);
}

static bool start_helper(void *(*body)(void *), void *argument)
{
    Helper *helper = duplicate(&(Helper){body, argument}, sizeof *helper);
    if (thread_start(run_helper, helper))
        return true;
    free(helper);
    return false;
}

static const PtxDevice DEVICE = {find,           find_texture,  print,
                                 allocate_block, release_block, start_helper};

static unsigned thread_count(void)
{
    static unsigned count;
    cpu_set_t allowed;
    if (!count)
        count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return count;
}

// The allocation that a stray address most likely came from: the nearest that the kernel used, or
// was given.
static const Memory *origin_of(const Execution *execution, Address address)
{
    const Memory *nearest = shadow_memory(address);
    uint64_t least = nearest ? 0 : UINT64_MAX;
    const PtxFunction *function = ptx_kernel_function(execution->job->kernel);
    size_t words = ptx_param_offset(function, function->params.count) / sizeof(Address);
    for (size_t i = 0; i < words + execution->launch.regions.count; i++) {
        const Memory *memory =
            shadow_memory(i < words ? ((const Address *)execution->job->params)[i]
                                    : execution->launch.regions.items[i - words]->start);
        if (!memory)
            continue;
        const Range *range = &memory->object.range;
        uint64_t distance =
            address < range->start ? range->start - address : address - range_end(range);
        if (distance < least && distance < NEARBY + range->size) {
            least = distance;
            nearest = memory;
        }
    }
    return nearest;
}

static void report_mistakes(const Execution *execution)
{
    for (PtxMistake kind = 0; kind < PTX_MISTAKE_COUNT; kind++) {
        const PtxAccess *access = &execution->launch.mistakes[kind];
        if (!access->happened)
            continue;
        bool is_global = kind != PTX_OUTSIDE_SHARED && kind != PTX_OUTSIDE_LOCAL;
        const Memory *memory = is_global ? origin_of(execution, access->address) : NULL;
        verify_kernel_mistake(execution->job->ticket,
                              &(KernelMistake){.kernel = execution->job->name,
                                               .kind = kind,
                                               .access = access,
                                               .start = object_handle(memory),
                                               .size = memory ? memory->object.range.size : 0,
                                               .is_host_address = !arena_holds(access->address)});
    }
}

static Status status_of(PtxFault fault)
{
    enum { INVALID_PC = 718 };
    switch (fault) {
    case PTX_ILLEGAL_ADDRESS:
        return ILLEGAL_ADDRESS;
    case PTX_MISALIGNED_ADDRESS:
        return MISALIGNED_ADDRESS;
    case PTX_INVALID_CALL:
        return (Status)INVALID_PC;
    case PTX_FAILED_ASSERT:
        return DEVICE_ASSERT;
    case PTX_TRAP:
        return LAUNCH_FAILED;
    default:
        return SUCCESS;
    }
}

// Once work has been skipped, a kernel may compute an address from a value that was never made.
static Status conclude(Execution *execution)
{
    PtxLaunch *launch = &execution->launch;
    PtxFault fault = launch->fault;
    bool trusted = !shadow_is_tainted();
    bool abandoned = fault >= PTX_DEADLOCK || (fault && !trusted);
    if (trusted && !abandoned)
        report_mistakes(execution);
    Touches footprint = {0};
    for (size_t i = 0; i < launch->regions.count; i++) {
        shadow_close(launch->regions.items[i], &footprint);
        free(launch->regions.items[i]);
    }
    free(launch->regions.items);
    if (abandoned) {
        char reason[sizeof launch->unsupported + 32];
        snprintf(reason, sizeof reason, "it has %s", launch->unsupported);
        job_explain_skip(execution->job->name,
                         fault == PTX_UNSUPPORTED ? reason
                         : fault == PTX_DEADLOCK  ? "its threads wait at different barriers"
                         : fault == PTX_CANCELLED ? "the program ended first"
                                                  : "it faults on what skipped work left undone");
        log_counters()->kernels_skipped += fault != PTX_CANCELLED;
        shadow_fill_all();
    }
    const Touched *ranges = footprint.count ? footprint.items : &(Touched){0};
    verify_kernel_ran(execution->job->ticket, abandoned || !trusted ? NULL : ranges,
                      footprint.count);
    free(footprint.items);
    return abandoned ? SUCCESS : status_of(fault);
}

static Status run(const Job *base, Context *context)
{
    const KernelJob *job = (const KernelJob *)base;
    Execution execution = {.launch = {.kernel = job->kernel,
                                      .grid = {job->grid.x, job->grid.y, job->grid.z},
                                      .block = {job->block.x, job->block.y, job->block.z},
                                      .dynamic_shared = job->shared_bytes,
                                      .params = job->params,
                                      .cooperative = job->cooperative,
                                      .threads = thread_count(),
                                      .device = &DEVICE,
                                      .self = &execution},
                           job,
                           context,
                           running};
    int cancel_state;
    running = &execution;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    lock_release();
    ptx_run(&execution.launch);
    lock_take();
    pthread_setcancelstate(cancel_state, NULL);
    Execution **link = &running;
    while (*link != &execution)
        link = &(*link)->next;
    *link = execution.next;
    if (!running)
        log_counters()->running.blocks = 0;
    return conclude(&execution);
}

static void dispose(Job *job)
{
    program_drop(((KernelJob *)job)->program);
}

static void copy_params(const Launch *launch, const Kernel *kernel, unsigned char *into,
                        size_t size)
{
    Bytes packed = kernel_packed_params(launch->extra);
    if (!launch->params && packed.data)
        memcpy(into, packed.data, packed.size < size ? packed.size : size);
    for (size_t i = 0; launch->params && i < kernel->params.count; i++) {
        const Param *param = &kernel->params.items[i];
        if ((uint64_t)param->offset + param->size <= size && launch->params[i])
            memcpy(into + param->offset, launch->params[i], param->size);
    }
}

Job *execute_prepare(const Launch *launch, const Kernel *kernel, Program *program, uint64_t ticket)
{
    const PtxKernel *code = program ? ptx_program_kernel(program->code, NULL, kernel->name) : NULL;
    char name[NAME_SIZE];
    kernel_short_name(kernel, name, sizeof name);
    const char *obstacle = !code ? image_why_no_ptx(kernel->image)
                           : launch->cluster.x * launch->cluster.y * launch->cluster.z > 1
                               ? "it is launched in clusters"
                               : NULL;
    if (obstacle || !code) {
        job_explain_skip(name, obstacle);
        return NULL;
    }
    const PtxFunction *function = ptx_kernel_function(code);
    size_t size = ptx_param_offset(function, function->params.count);
    KernelJob *job = allocate(sizeof *job + size);
    *job = (KernelJob){{0, run, dispose},   program,       code,
                       launch->grid,        launch->block, (uint32_t)launch->shared_bytes,
                       launch->cooperative, ticket,        ""};
    memcpy(job->name, name, sizeof name);
    copy_params(launch, kernel, job->params, size);
    program->holders++;
    return &job->job;
}

void execute_show_progress(void)
{
    if (!running)
        return;
    RunningKernel *shown = &log_counters()->running;
    const uint32_t *grid = running->launch.grid;
    uint64_t blocks = (uint64_t)grid[0] * grid[1] * grid[2],
             started = running->launch.blocks_started;
    snprintf(shown->name, sizeof shown->name, "%s", running->job->name);
    shown->started = started < blocks ? started : blocks;
    shown->blocks = blocks;
}

void execute_cancel(void)
{
    for (Execution *execution = running; execution; execution = execution->next)
        execution->launch.fault = PTX_CANCELLED;
}
