#include "rules/state/facts.h"

#include "rules/api/flags.h"

#include <string.h>

int facts_arg(const Facts *facts, Role role)
{
    for (int i = 0; facts->roles[i] != END; i++)
        if (facts->roles[i] == role)
            return i;
    return API_NO_ARG;
}

Number facts_number(const Facts *facts, Role role, Number absent)
{
    int arg = facts_arg(facts, role);
    return arg == API_NO_ARG ? absent : number_of(&facts->call->args[arg]);
}

const Use *facts_use(const Facts *facts, Role role)
{
    for (size_t i = 0; i < facts->use_count; i++)
        if (facts->uses[i].role == role)
            return &facts->uses[i];
    return NULL;
}

Operand facts_peek(const Facts *facts, size_t arg, size_t offset, size_t size)
{
    const Call *call = facts->call;
    return call->peek ? call->peek(call, arg, offset, size) : (Operand){0};
}

bool facts_needs_context(const Facts *facts)
{
    bool names_context = facts->context && !number_is(number_of(facts->context), 0) &&
                         facts->row->action != ACTION_ENABLE_PEER;
    return facts->row->library == LIBRARY_DRIVER && !row_has(facts->row, NO_CONTEXT) &&
           !facts->names_stream && !names_context;
}

bool use_is_null(const Use *use)
{
    return number_is(number_of(&use->operand), 0);
}

static bool is_outside_registration(const Resource *resource, const Operand *pointer)
{
    if (pointer->inexact)
        return false;
    return pointer->value < resource->start ||
           (number_is_plain(resource->size) &&
            pointer->value - resource->start >= resource->size.value);
}

static ResourceKind untracked_kind(const Operand *operand)
{
    if (operand->kind != OPERAND_OBJECT)
        return RESOURCE_UNKNOWN;
    if (operand->storage == STORAGE_HEAP || operand->storage == STORAGE_VARIABLE)
        return RESOURCE_PAGEABLE;
    return operand->storage == STORAGE_MANAGED_SYMBOL ? RESOURCE_MANAGED : RESOURCE_UNKNOWN;
}

// A registration covers only some bytes, and only as long as its context lives.
static void resolve(const Facts *facts, Use *use)
{
    const Resource *resource = resource_named(facts->model, &use->operand);
    use->kind = untracked_kind(&use->operand);
    use->owner = context_find(facts->model, 0);
    if (!resource)
        return;
    Life life = resource_life(facts->model, resource);
    if (resource->kind == RESOURCE_REGISTERED && facts->row->action != ACTION_UNREGISTER) {
        if (life == LIFE_ORPHANED)
            return;
        if (use->purpose != FOR_RELEASE && facts->row->action != ACTION_REGISTER &&
            is_outside_registration(resource, &use->operand)) {
            use->kind = RESOURCE_UNKNOWN;
            return;
        }
    }
    use->resource = resource;
    bool either_side = resource->maybe_host && kind_is_memory(resource->kind);
    use->kind = either_side && use->purpose != FOR_RELEASE ? RESOURCE_UNKNOWN : resource->kind;
    use->life = life;
    use->owner = context_find(facts->model, resource->context);
}

// Past the limit, the last use is overwritten.
Use *facts_add_use(Facts *facts, const Operand *operand, Role role, Purpose purpose)
{
    facts->use_count += facts->use_count < MAX_USES;
    Use *use = &facts->uses[facts->use_count - 1];
    *use = (Use){.operand = *operand, .role = role, .purpose = purpose};
    // No object is this large, and offsets can then be subtracted without overflow.
    if (operand->value > INT64_MAX / 4 || operand->value < INT64_MIN / 4) {
        use->operand.inexact = true;
        use->operand.value = 0;
    }
    if (!use->operand.inexact)
        use->offset = number_plain(operand->value);
    resolve(facts, use);
    return use;
}

// A symbolic or presumed handle may be the same as any other.
static Marker handle_marker(const Use *use, MarkerKind kind)
{
    const Resource *resource = use->resource;
    Marker marker = {.kind = (uint8_t)kind, .unsure = true};
    if (use->operand.kind == OPERAND_SYMBOLIC)
        marker.id = derived_id(kind, number_of(&use->operand));
    if (use->operand.kind == OPERAND_OBJECT)
        marker.id = use->operand.id;
    if (resource && resource->context) {
        marker.context = resource->context;
        marker.unsure = false;
    } else if (resource && !resource->symbolic && !resource->escaped) {
        marker.unsure = false;
    }
    return marker;
}

Marker facts_event(const Use *event)
{
    return handle_marker(event, MARKER_EVENT);
}

Marker legacy_stream(ResourceId context)
{
    return (Marker){derived_id(0, number_symbolic(context, -1)), context, MARKER_LEGACY, false};
}

static Marker default_stream(const Facts *facts, bool per_thread)
{
    ResourceId context = facts->current.id;
    if (!per_thread)
        return legacy_stream(context);
    return (Marker){derived_id(facts->call->thread + 1, number_symbolic(context, -1)), context,
                    MARKER_BLOCKING, facts->model->inexact};
}

static void read_stream(Facts *facts, const Operand *stream)
{
    facts->takes_stream = true;
    Number number = number_of(stream);
    if (number_is(number, STREAM_LEGACY) || number_is(number, STREAM_PER_THREAD))
        facts->stream = default_stream(facts, number.value == STREAM_PER_THREAD);
    if (number_is_plain(number) && number.value >= 0 && number.value <= STREAM_PER_THREAD)
        return;
    const Use *use = facts_add_use(facts, stream, STREAM, FOR_ANY);
    bool apart = use->resource && (use->resource->meanings & 1U << MEANS_NON_BLOCKING);
    facts->names_stream = true;
    facts->stream = handle_marker(use, apart ? MARKER_NON_BLOCKING : MARKER_BLOCKING);
    facts->acting = use->owner;
}

static Use *read_kernel_pointer(Facts *facts, const Operand *pointer, unsigned access, Role role)
{
    Use *use = facts_add_use(facts, pointer, role, FOR_KERNEL);
    use->side = SIDE_DEVICE;
    use->access = access;
    return use;
}

static bool may_run_on_host(const Facts *facts)
{
    const Use *handle = row_has(facts->row, MAY_RUN_ON_HOST) ? facts_use(facts, HANDLE) : NULL;
    return handle && !(handle->resource && handle->resource->maker &&
                       !row_has(handle->resource->maker, UNBOUND));
}

Truth facts_scalars_on_device(const Facts *facts)
{
    const Use *handle = facts_use(facts, HANDLE);
    const Resource *record = handle ? handle->resource : NULL;
    if (!record || record->escaped || !record->flags_known)
        return TRUTH_UNKNOWN;
    return record->meanings & 1U << MEANS_DEVICE_SCALARS ? TRUTH_TRUE : TRUTH_FALSE;
}

// In host mode the library reads a scalar at once, and gets a result by a copy that it waits for.
static void read_scalar(Facts *facts, const Operand *pointer, Role role)
{
    Truth on_device = facts_scalars_on_device(facts);
    if (on_device == TRUTH_TRUE)
        read_kernel_pointer(facts, pointer,
                            (role == SCALAR ? ACCESS_READ : ACCESS_WRITE) | ACCESS_FIRST_BYTE,
                            role);
    else if (on_device == TRUTH_FALSE && role == SCALAR && resource_named(facts->model, pointer))
        facts_add_use(facts, pointer, role, FOR_HOST)->access = ACCESS_READ;
}

static void read_arg(Facts *facts, size_t arg)
{
    const Operand *operand = &facts->call->args[arg];
    Role role = facts->roles[arg];
    switch (role) {
    case SIZE:
    case TIMES:
        facts->size = number_multiply(facts->size, size_of_operand(operand));
        break;
    case FLAGS:
        facts->flags = operand;
        break;
    case CHOICE:
        facts->choice = operand;
        break;
    case CONTEXT:
        facts->context = operand;
        break;
    case DEVICE:
        facts->device = operand;
        break;
    case STREAM:
        read_stream(facts, operand);
        break;
    case LAUNCH_CONFIG: {
        Operand stream = facts_peek(facts, arg, offsetof(RuntimeLaunch, stream), sizeof(void *));
        read_stream(facts, &stream);
        break;
    }
    case FREED:
        facts_add_use(facts, operand, role, FOR_RELEASE);
        break;
    case FREED_IN: {
        Operand handle = facts_peek(facts, arg, 0, sizeof(Handle));
        handle.text = operand->text && *operand->text == '&' ? operand->text + 1 : NULL;
        facts_add_use(facts, &handle, FREED, FOR_RELEASE);
        break;
    }
    case SCALAR:
    case RESULT:
        read_scalar(facts, operand, role);
        break;
    case KEPT:
    case PROBED:
        facts_add_use(facts, operand, role, FOR_PROBE);
        break;
    case SYMBOL:
        facts_add_use(facts, operand, role, FOR_ANY)->side = SIDE_SYMBOL;
        break;
    case READS:
    case WRITES:
        if (!may_run_on_host(facts))
            read_kernel_pointer(facts, operand,
                                (role == READS ? ACCESS_READ : ACCESS_WRITE) | ACCESS_FIRST_BYTE,
                                role);
        break;
    case MADE:
    case MADE_INT:
    case MADE_IN:
    case OUT_INT:
    case OUT_WORD:
    case OUT_HANDLE:
        if (resource_named(facts->model, operand))
            facts_add_use(facts, operand, role, FOR_HOST)->access = ACCESS_WRITE;
        break;
    case MEMORY:
    case HANDLE:
    case POOL:
    case GRAPH:
    case PARENT:
    case EVENT:
        facts_add_use(facts, operand, role, FOR_ANY);
        break;
    case KERNEL:
        if (resource_named(facts->model, operand))
            facts_add_use(facts, operand, role, FOR_ANY);
        break;
    default:
        break;
    }
}

// A library queues its kernels on the stream that its handle was last given.
static void read_handle_stream(Facts *facts)
{
    const Use *handle = facts_use(facts, HANDLE);
    if (!handle || !handle->resource || handle->resource->escaped)
        facts->stream = (Marker){.kind = MARKER_BLOCKING, .unsure = true};
    else if (handle->resource->stream.kind != MARKER_NONE)
        facts->stream = handle->resource->stream;
    else
        facts->stream = default_stream(facts, false);
    Operand stream = {.kind = OPERAND_OBJECT, .id = facts->stream.id};
    if (handle && handle->resource && !handle->resource->escaped &&
        resource_named(facts->model, &stream))
        facts_add_use(facts, &stream, ANY, FOR_ANY);
}

static void begin(Facts *facts, const Model *model, const Call *call)
{
    memset(facts, 0, offsetof(Facts, uses));
    facts->model = model;
    facts->call = call;
    facts->row = call->function;
    facts->thread = thread_find(model, call->thread);
    if (thread_has_no_context(facts->thread) && facts->row->library != LIBRARY_DRIVER)
        facts->current = context_primary(model, call->thread, facts->thread->device);
    else
        facts->current = *context_find(model, thread_top(facts->thread)->context);
    facts->acting = &facts->current;
    facts->stream = default_stream(facts, call->per_thread_stream);
}

void facts_gather(Facts *facts, const Model *model, const Call *call)
{
    begin(facts, model, call);
    row_roles(facts->row, call->arg_count, facts->roles);
    if (facts_arg(facts, SIZE) != API_NO_ARG)
        facts->size = number_plain(facts->row->unit ? facts->row->unit : 1);
    for (size_t i = 0; facts->roles[i] != END; i++)
        read_arg(facts, i);
    // cudaInitDevice reads its flags only if its last argument says so.
    if (facts->row->action == ACTION_SET_DEVICE_FLAGS && facts->choice &&
        !number_is(number_of(facts->choice), 1))
        facts->flags = NULL;
    for (size_t i = 0; i < call->kernel_pointer_count; i++)
        read_kernel_pointer(facts, &call->kernel_pointers[i].pointer,
                            call->kernel_pointers[i].access, KERNEL_PARAMS)
            ->kernel = &call->kernel_pointers[i];
    Action action = facts->row->action;
    if (action == ACTION_COPY || action == ACTION_FILL || action == ACTION_UNMAP)
        facts_read_transfer(facts);
    if (action == ACTION_COMPUTE && !facts->takes_stream)
        read_handle_stream(facts);
    // A node runs wherever its graph is launched.
    if (row_makes_node(facts->row))
        facts->acting = context_find(model, 0);
}

void facts_gather_access(Facts *facts, const Model *model, const HostAccess *access, Call *call)
{
    *call = (Call){.function = api_host_access(), .thread = access->thread, .site = access->site};
    begin(facts, model, call);
    Use *use = facts_add_use(facts, &access->pointer, MEMORY, FOR_HOST);
    use->access = access->access;
    if (access->size != SIZE_UNKNOWN)
        use->bytes = number_plain(access->size);
}
