// Calls that a program makes in order to learn whether they fail.
#include "rules/state/facts.h"

static int memory_refusal(const Facts *facts)
{
    const Use *use = facts_use(facts, facts->row->action == ACTION_UNREGISTER ? FREED : MEMORY);
    if (!use)
        return 0;
    switch (facts->row->action) {
    case ACTION_REGISTER:
        if (use->kind == RESOURCE_PINNED)
            return INVALID_VALUE;
        return use->kind == RESOURCE_REGISTERED && number_is(use->offset, use->resource->start)
                   ? ALREADY_REGISTERED
                   : 0;
    case ACTION_UNREGISTER:
        return use->kind == RESOURCE_PAGEABLE ? NOT_REGISTERED : 0;
    case ACTION_MAP:
        return use->kind == RESOURCE_PAGEABLE || kind_is_device_only(use->kind) ? INVALID_VALUE : 0;
    default:
        return 0;
    }
}

static int refusal(const Facts *facts)
{
    if (facts->row->library != LIBRARY_DRIVER || row_has(facts->row, NO_INIT | INITIALIZES))
        return memory_refusal(facts);
    if (facts->model->initialized == TRUTH_FALSE)
        return NOT_INITIALIZED;
    if (thread_has_no_context(facts->thread) &&
        (facts_needs_context(facts) || facts->row->action == ACTION_POP))
        return INVALID_CONTEXT;
    return memory_refusal(facts);
}

int facts_probe_status(const Facts *facts)
{
    int status = facts->call->expects ? refusal(facts) : 0;
    return status && facts->call->expects(facts->call, status) ? status : 0;
}
