// Pointers of the wrong kind, and copies that do not fit them.
#include "rules/checks/checks.h"

#include "rules/api/flags.h"

#include <inttypes.h>

static const char *const DIRECTIONS[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                         "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

static bool is_symbol_address(const Use *use)
{
    return use->operand.kind == OPERAND_OBJECT && use->operand.storage == STORAGE_DEVICE_SYMBOL;
}

static bool dereferences(const Use *use)
{
    return use->access & (ACCESS_READ | ACCESS_WRITE);
}

bool check_host_access_to_device(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_HOST || !kind_is_device_only(use->kind))
        return false;
    violate(violation, RULE_HOST_ACCESS_TO_DEVICE, "%s %s through %s, which is device memory",
            callee(facts), use->access & ACCESS_WRITE ? "writes" : "reads", subject(use).text);
    note_origin(violation, use);
    set_help(violation, "copy it with cudaMemcpy, or allocate it with cudaMallocManaged");
    return true;
}

// A whole struct is mostly read to pass it to a symbol call by value, which has its own rule.
bool check_host_access_to_symbol(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_HOST || !is_symbol_address(use) ||
        (use->access == ACCESS_READ && !use->operand.text &&
         number_is(use->bytes, use->operand.extent) && use->operand.extent > (int64_t)sizeof(int)))
        return false;
    bool writes = use->access & ACCESS_WRITE;
    violate(violation, RULE_HOST_ACCESS_TO_DEVICE,
            "%s %s its own stand-in for a device variable, which the device never sees",
            callee(facts), writes ? "writes" : "reads");
    set_help(violation, "use %s, or declare the variable __managed__",
             writes ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol");
    return true;
}

bool check_host_pointer_on_device(const Facts *facts, const Use *use, Violation *violation)
{
    bool kernel = use->purpose == FOR_KERNEL;
    if (use->side == SIDE_SYMBOL || !dereferences(use) || number_is(use->bytes, 0))
        return false;
    if (is_symbol_address(use) && use->side == SIDE_DEVICE) {
        violate(violation, RULE_HOST_POINTER_ON_DEVICE,
                "%s is the host's stand-in for a device variable, not its address",
                subject(use).text);
        set_help(violation, "get the address with cudaGetSymbolAddress, or copy with "
                            "cudaMemcpyToSymbol and cudaMemcpyFromSymbol");
    } else if (use->kind == RESOURCE_PAGEABLE && use->side == SIDE_DEVICE &&
               !(kernel && facts->model->pageable_allowed)) {
        violate(violation, RULE_HOST_POINTER_ON_DEVICE,
                "%s is pageable host memory, but %s needs device memory", subject(use).text,
                facts->row->action == ACTION_LAUNCH ? "the kernel" : callee(facts));
        set_help(violation,
                 use->role == SCALAR || use->role == RESULT
                     ? "the handle is in device pointer mode: set the host mode again first"
                     : "pass a copy in device memory, or allocate it with cudaMallocManaged");
    } else {
        return false;
    }
    if (kernel)
        set_levels(violation, facts, LEVEL_WARNING, LEVEL_ERROR, LEVEL_ERROR);
    note_origin(violation, use);
    return true;
}

bool check_null_device_pointer(const Facts *facts, const Use *use, Violation *violation)
{
    bool unset = use->operand.kind == OPERAND_UNSET;
    bool copied = use->purpose == FOR_COPY && use->side != SIDE_SYMBOL && !number_is(use->bytes, 0);
    if (!(unset || use_is_null(use)) || !(copied || (use->access & ACCESS_ALWAYS)))
        return false;
    violate(violation, RULE_NULL_DEVICE_POINTER, "%s is %s, and %s %s through it",
            subject(use).text, unset ? "never set" : "null", copied ? callee(facts) : "the kernel",
            use->access & ACCESS_WRITE ? "writes" : "reads");
    violation->static_only = unset;
    set_help(
        violation,
        "allocate it first; a helper that allocates needs the pointer's address, not its value");
    return true;
}

bool check_invalid_symbol(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->side != SIDE_SYMBOL)
        return false;
    // Until CUDA 5.0 a symbol could be named by a string.
    const char *text = use->operand.text;
    if (facts->model->target != TARGET_MODERN && use->kind == RESOURCE_PAGEABLE &&
        !(text && *text == '&'))
        return false;
    bool part = is_symbol_address(use) && use->operand.value && !use->operand.inexact;
    if (!part && use->kind != RESOURCE_PAGEABLE && !use_is_null(use) &&
        !(use->resource && kind_is_memory(use->kind)))
        return false;
    violate(violation, RULE_INVALID_SYMBOL,
            "%s is not a __device__ or __constant__ variable, which %s needs", subject(use).text,
            callee(facts));
    note_origin(violation, use);
    set_help(violation, part ? "name the whole variable, and pass the offset"
                             : "name the variable itself, with no & and no quotes; for allocated "
                               "memory use cudaMemcpy");
    return true;
}

static void violate_direction(Violation *violation, const Facts *facts, const Use *use)
{
    violate(violation, RULE_COPY_DIRECTION, "%s %s is %s, which contradicts %s",
            !use->operand.text            ? "here"
            : use->access == ACCESS_WRITE ? "the destination"
                                          : "the source",
            subject(use).text,
            use->side == SIDE_SYMBOL || !use->kind ? "on the device" : kind_noun(use->kind),
            facts->directed ? DIRECTIONS[facts->direction.value] : callee(facts));
    note_origin(violation, use);
    set_help(violation,
             facts->directed
                 ? "the destination comes first; correct the direction, or use cudaMemcpyDefault"
                 : "the destination comes first; use the copy that matches both pointers");
}

bool check_refused_direction(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_COPY || !facts->directed || number_is(use->bytes, 0))
        return false;
    bool said_device = facts->direction.value & (use->access == ACCESS_WRITE ? 1 : 2);
    bool fixed_on_device = use->role != DST && use->role != SRC;
    if (said_device ? fixed_on_device || use->kind != RESOURCE_PAGEABLE : !fixed_on_device)
        return false;
    violate_direction(violation, facts, use);
    // The call alone shows this fault, whatever it is given.
    violation->subject = said_device ? violation->subject : 0;
    return true;
}

// Mapped memory has a device pointer too, and the model cannot tell the two apart.
bool check_tolerated_direction(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_COPY || facts->row->action != ACTION_COPY || number_is(use->bytes, 0))
        return false;
    bool host_only = kind_is_pinned(use->kind) && !use->resource->aliased &&
                     !resource_may_have(use->resource, MEANS_MAPPED);
    if (!(use->side == SIDE_HOST && kind_is_device_only(use->kind)) &&
        !(use->side == SIDE_DEVICE && host_only))
        return false;
    violate_direction(violation, facts, use);
    violation->rule = facts->peer ? RULE_PEER_COPY_MISMATCH : RULE_COPY_DIRECTION;
    set_levels(violation, facts, host_only ? LEVEL_NOTE : LEVEL_WARNING, LEVEL_ERROR, LEVEL_ERROR);
    return true;
}

// Measured: a copy may run on from one reservation into the next.
static bool may_have_neighbour(const Model *model, const Resource *reservation)
{
    TABLE_EACH(const Resource, other, model->resources)
        if (other != reservation && other->kind == RESOURCE_VIRTUAL && other->life != LIFE_RELEASED)
            return true;
    return model->library || model->unseen_ran;
}

// A registration's size is not its object's.
static Number extent_of(const Use *use)
{
    const Resource *resource = use->resource;

    bool sized = use->operand.kind == OPERAND_OBJECT && use->operand.extent > 0 &&
                 use->operand.storage != STORAGE_OTHER;
    bool recorded = resource && kind_is_memory(use->kind) && use->kind != RESOURCE_REGISTERED;
    if (recorded && (!sized || number_is_plain(resource->size)))
        return resource->size;
    return sized ? number_plain(use->operand.extent) : (Number){0};
}

bool check_size_overrun(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_COPY || number_is(use->bytes, 0))
        return false;
    Number end = number_add(use->offset, use->bytes), extent = extent_of(use);
    if (!end.known || !extent.known || end.symbol != extent.symbol || end.extra < extent.extra ||
        end.value < extent.value || numbers_alike(end, extent))
        return false;
    if (use->resource && use->resource->kind == RESOURCE_VIRTUAL &&
        may_have_neighbour(facts->model, use->resource))
        return false;
    const char *verb = use->access == ACCESS_WRITE ? "writes" : "reads";
    if (end.extra > extent.extra)
        violate(violation, RULE_SIZE_OVERRUN,
                "%s %s past the end of %s: %d times its count or pitch, where %d were allocated",
                callee(facts), verb, subject(use).text, end.extra + 1, extent.extra + 1);
    else if (extent.symbol)
        violate(violation, RULE_SIZE_OVERRUN, "%s %s %" PRId64 " bytes past the end of %s",
                callee(facts), verb, end.value - extent.value, subject(use).text);
    else
        violate(violation, RULE_SIZE_OVERRUN,
                "%s %s %" PRId64 " bytes at offset %" PRId64 " of %s, which has %" PRId64,
                callee(facts), verb, use->bytes.value, use->offset.value, subject(use).text,
                extent.value);
    note_origin(violation, use);
    set_help(violation, "sizes are in bytes, and pointer arithmetic is in elements: check both "
                        "against the allocation");
    return true;
}

bool check_size_overflow(const Facts *facts, Violation *violation)
{
    int arg = facts_arg(facts, SIZE);
    const Operand *size = arg == API_NO_ARG ? NULL : &facts->call->args[arg];
    if (!size || size->kind != OPERAND_NUMBER || !(size->spelling & PRODUCT_WRAPPED))
        return false;
    violate(violation, RULE_SIZE_OVERFLOW,
            "the size given to %s comes of a product that overflows 32 bits, and is %" PRId64,
            callee(facts), size->value);
    violation->level = LEVEL_WARNING;
    violation->static_only = true;
    set_help(violation,
             "convert the first factor to size_t; a sizeof at the end widens the product too late");
    return true;
}

bool check_ipc_interior_pointer(const Facts *facts, const Use *use, Violation *violation)
{
    if (facts->row->action != ACTION_SHARE || use->kind != RESOURCE_DEVICE || !use->resource ||
        use->resource->presumed || use->resource->symbolic || !use->offset.known ||
        use->offset.value <= 0 || use->resource->base_asked || facts->call->finds_offset)
        return false;
    violate(violation, RULE_IPC_INTERIOR_POINTER,
            "%s points %" PRId64
            " bytes into its allocation, but the handle from %s opens at the start",
            subject(use).text, use->offset.value, callee(facts));
    violation->level = LEVEL_WARNING;
    note_origin(violation, use);
    set_help(violation,
             "find the start with cuMemGetAddressRange, and send the offset along with the handle");
    return true;
}
