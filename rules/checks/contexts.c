// Resources used from a thread, context or device that is not theirs.
#include "rules/api/flags.h"
#include "rules/checks/checks.h"

static bool is_foreign(const Facts *facts, const Use *use)
{
    return use->life == LIFE_LIVE && contexts_same(use->owner, facts->acting) == TRUTH_FALSE;
}

static bool on_other_device(const Facts *facts, const Use *use)
{
    return use->life == LIFE_LIVE &&
           numbers_equal(use->owner->device, facts->acting->device) == TRUTH_FALSE;
}

// Between primary contexts, today's CUDA finds the owner by the address, and programs rely on it.
static void set_crossing_levels(Violation *violation, const Facts *facts, const Use *use)
{
    bool primaries = use->owner->kind == CONTEXT_PRIMARY && facts->acting->kind == CONTEXT_PRIMARY;
    set_levels(violation, facts, primaries ? LEVEL_NOTE : LEVEL_WARNING, LEVEL_ERROR, LEVEL_ERROR);
}

static const char *selector(const Context *context)
{
    return context->kind == CONTEXT_PRIMARY ? "cudaSetDevice" : "cuCtxPushCurrent";
}

// To another thread, pinned memory was ordinary memory: it could be copied, but not freed.
static bool needs_its_context(const Use *use)
{
    if (use->purpose == FOR_PROBE || use->purpose == FOR_HOST || use->life == LIFE_RELEASED)
        return false;
    if (!kind_is_pinned(use->kind))
        return true;
    return use->purpose != FOR_COPY && !resource_may_have(use->resource, MEANS_PORTABLE);
}

bool check_cross_thread_use(const Facts *facts, const Use *use, Violation *violation)
{
    const Resource *resource = use->resource;
    if (!resource || !resource->thread_bound || !needs_its_context(use))
        return false;
    if (resource->thread != facts->call->thread) {
        if (facts->model->target == TARGET_LEGACY &&
            contexts_same(use->owner, &facts->current) == TRUTH_TRUE)
            return false;
        violate(violation, RULE_CROSS_THREAD_USE,
                "%s is used on another thread than the one whose context made it",
                subject(use).text);
        set_levels(violation, facts, LEVEL_OFF, LEVEL_OFF, LEVEL_ERROR);
    } else if (resource->other_entry) {
        violate(violation, RULE_CROSS_THREAD_USE,
                "%s comes from another entry point, so both must be called on the same thread",
                subject(use).text);
        set_levels(violation, facts, LEVEL_OFF, LEVEL_OFF, LEVEL_NOTE);
        violation->cause = resource->made;
    } else {
        return false;
    }
    note_origin(violation, use);
    add_note(violation, facts->thread->started, "the thread that uses it starts here");
    set_help(violation, "before CUDA 4.0 each thread had a context of its own: make, use and "
                        "release it on one thread");
    return true;
}

static bool works_by_default(const Facts *facts)
{
    const Thread *thread = facts->thread;
    return facts->call->thread && !thread->chose_device && facts->current.kind == CONTEXT_PRIMARY &&
           facts->row->library != LIBRARY_DRIVER && thread_top(thread)->binding == BOUND_BY_DEFAULT;
}

static bool asks_for_unified_addressing(const Facts *facts, const Use *use)
{
    return facts->model->target == TARGET_MODERN && use->side == SIDE_ANY;
}

// A library call needs its handle's context only to compute. One with no row does so if it is
// given device memory.
static bool computes(const Facts *facts)
{
    if (facts->row->action != ACTION_GENERIC)
        return facts->row->action == ACTION_COMPUTE;
    for (size_t i = 0; i < facts->use_count; i++)
        if (kind_is_device_only(facts->uses[i].kind))
            return true;
    return false;
}

static bool is_runtime_launch(const Facts *facts)
{
    return row_has(facts->row, API_LAUNCHES) && facts->row->library == LIBRARY_RUNTIME;
}

static bool depends_on_current_device(const Facts *facts, const Use *use)
{
    if (use->role == STREAM)
        return is_runtime_launch(facts);
    if (use->kind == RESOURCE_LIBRARY_HANDLE)
        return computes(facts);
    if (facts->names_stream || !kind_is_device_only(use->kind) || facts->peer ||
        row_makes_node(facts->row))
        return false;
    // Reaching across on purpose takes a call on device 0, which a library cannot expect.
    if (!facts->model->library &&
        devices_may_be_peers(facts->model, facts->current.device, use->owner->device))
        return false;
    if (use->purpose == FOR_COPY)
        return !asks_for_unified_addressing(facts, use);
    return use->purpose == FOR_KERNEL && use->access;
}

static bool is_device_zero(const Facts *facts, Number device)
{
    Operand operand = number_operand(device);
    if (device.symbol && facts->call->refine)
        operand = facts->call->refine(facts->call, operand);
    return number_is(number_of(&operand), 0);
}

bool check_thread_default_device(const Facts *facts, const Use *use, Violation *violation)
{
    const Context *owner = use->owner;
    if (!works_by_default(facts) || use->life != LIFE_LIVE || owner->kind != CONTEXT_PRIMARY ||
        use->resource->thread == facts->call->thread || !depends_on_current_device(facts, use) ||
        is_device_zero(facts, owner->device))
        return false;
    violate(violation, RULE_THREAD_DEFAULT_DEVICE,
            "this thread never selects a device, so it works on device 0, but %s is on %s",
            subject(use).text, device_phrase(owner->device).text);
    violation->level = LEVEL_WARNING;
    violation->cause = facts->thread->started;
    note_contexts(violation, facts, use);
    add_note(violation, facts->thread->started,
             "the thread starts here, and does not inherit the device");
    set_help(violation, "call cudaSetDevice at the start of the thread");
    return true;
}

// The context that a handle must share with the rest of the call, or null if any will do.
static const Context *required_context(const Facts *facts, const Use *use)
{
    switch (facts->row->action) {
    case ACTION_RECORD:
        return use->role == EVENT ? facts->acting : NULL;
    case ACTION_ELAPSED:
        return use->role == EVENT ? facts_use(facts, EVENT)->owner : NULL;
    case ACTION_LAUNCH:
        return use->role == KERNEL ? facts->acting : NULL;
    default:
        return use->kind == RESOURCE_LIBRARY_HANDLE && computes(facts) ? &facts->current : NULL;
    }
}

// The runtime follows a stream into another context, but not onto another device.
static bool is_launch_on_other_device(const Facts *facts, const Use *use)
{
    return use->role == STREAM && is_runtime_launch(facts) &&
           numbers_equal(use->owner->device, facts->current.device) == TRUTH_FALSE;
}

bool check_cross_context_handle(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->life != LIFE_LIVE)
        return false;
    const Context *required =
        is_launch_on_other_device(facts, use) ? &facts->current : required_context(facts, use);
    if (!required || contexts_same(use->owner, required) != TRUTH_FALSE)
        return false;
    const char *other = required == &facts->current ? "the current one"
                        : required == facts->acting ? "the stream's"
                                                    : "the other event's";
    violate(violation, RULE_CROSS_CONTEXT_HANDLE, "%s belongs to another %s than %s, so %s fails",
            subject(use).text,
            use->owner->kind == CONTEXT_PRIMARY && required->kind == CONTEXT_PRIMARY ? "device"
                                                                                     : "context",
            other, callee(facts));
    note_contexts(violation, facts, use);
    if (!violation->device_count &&
        numbers_equal(use->owner->device, required->device) == TRUTH_FALSE)
        violation->device_count = 2;
    set_help(violation, "keep one %s for each context, or select its own first with %s",
             kind_noun(use->kind), selector(use->owner));
    return true;
}

// Peer access does not open a pool's memory.
static bool may_reach(const Facts *facts, const Use *use)
{
    if (use->kind == RESOURCE_STREAM_ORDERED)
        return facts->model->peers_unknown;
    return use->kind != RESOURCE_DEVICE ||
           devices_may_be_peers(facts->model, facts->acting->device, use->owner->device);
}

bool check_cross_device_access(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_KERNEL || !use->access || !on_other_device(facts, use) ||
        may_reach(facts, use))
        return false;
    violate(violation, RULE_CROSS_DEVICE_ACCESS,
            "the kernel is given %s, which is on another device, without peer access",
            subject(use).text);
    note_contexts(violation, facts, use);
    set_help(violation,
             "launch on the memory's device, copy it over with cudaMemcpyPeer, or call %s",
             use->kind == RESOURCE_DEVICE
                 ? "cudaDeviceEnablePeerAccess"
                 : "cudaMemPoolSetAccess, since peer access does not open a pool");
    return true;
}

bool check_peer_copy_of_host_memory(const Facts *facts, const Use *use, Violation *violation)
{
    if (!facts->peer || use->side != SIDE_DEVICE || use->kind != RESOURCE_PAGEABLE)
        return false;
    violate(violation, RULE_PEER_COPY_MISMATCH, "%s is host memory, but %s copies between devices",
            subject(use).text, callee(facts));
    note_origin(violation, use);
    set_help(violation, "use a plain copy to or from the host");
    return true;
}

bool check_peer_copy_mismatch(const Facts *facts, const Use *use, Violation *violation)
{
    if (!facts->peer || use->purpose != FOR_COPY || use->life != LIFE_LIVE ||
        (use->kind != RESOURCE_DEVICE && use->kind != RESOURCE_ARRAY))
        return false;
    const Operand *named = &facts->owners[use->access == ACCESS_READ];
    bool by_context = facts->row->library == LIBRARY_DRIVER;
    Context context = context_named(facts->model, named);
    if ((by_context ? contexts_same(use->owner, &context)
                    : numbers_equal(use->owner->device, number_of(named))) != TRUTH_FALSE)
        return false;
    const char *noun = by_context ? "context" : "device";
    violate(violation, RULE_PEER_COPY_MISMATCH, "%s is given a %s that does not own %s",
            callee(facts), noun, subject(use).text);
    set_levels(violation, facts, LEVEL_WARNING, LEVEL_ERROR, LEVEL_ERROR);
    note_contexts(violation, facts, use);
    violation->device_count = by_context ? violation->device_count : 2;
    set_help(violation,
             "follow each pointer by the %s that it was allocated in, the destination first", noun);
    return true;
}

bool check_cross_context_copy(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_COPY || facts->peer || !is_foreign(facts, use) ||
        (use->kind != RESOURCE_DEVICE && use->kind != RESOURCE_ARRAY))
        return false;
    violate(violation, RULE_CROSS_CONTEXT_COPY, "%s %s %s, which belongs to another context",
            callee(facts), use->access == ACCESS_WRITE ? "writes" : "reads", subject(use).text);
    set_crossing_levels(violation, facts, use);
    if (asks_for_unified_addressing(facts, use))
        set_levels(violation, facts, LEVEL_OFF, LEVEL_ERROR, LEVEL_ERROR);
    note_contexts(violation, facts, use);
    set_help(violation, "select its context first with %s, or copy between contexts with %s",
             selector(use->owner),
             facts->row->library == LIBRARY_DRIVER ? "cuMemcpyPeer" : "cudaMemcpyPeer");
    return true;
}

bool check_cross_context_free(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_RELEASE || use->life != LIFE_LIVE || !use->owner->id ||
        use->kind == RESOURCE_STREAM_ORDERED || use->kind == RESOURCE_GRAPH_EXEC ||
        use->kind == RESOURCE_POOL || facts->row->library == LIBRARY_HOST ||
        (kind_is_pinned(use->kind) && resource_may_have(use->resource, MEANS_PORTABLE)))
        return false;
    const char *verb = kind_is_memory(use->kind) ? "freed" : "destroyed";
    if (is_foreign(facts, use)) {
        violate(violation, RULE_CROSS_CONTEXT_FREE, "%s is %s while another context is current",
                subject(use).text, verb);
        set_crossing_levels(violation, facts, use);
    } else if (facts->row->library == LIBRARY_DRIVER && thread_has_no_context(facts->thread) &&
               !facts->names_stream) {
        violate(violation, RULE_CROSS_CONTEXT_FREE, "%s is %s while no context is current",
                subject(use).text, verb);
        set_levels(violation, facts, LEVEL_NOTE, LEVEL_ERROR, LEVEL_ERROR);
    } else {
        return false;
    }
    note_contexts(violation, facts, use);
    set_help(violation, "make its owner current first, with %s", selector(use->owner));
    return true;
}
