// Releasing the right thing, once, and not using it afterwards.
#include "rules/api/queries.h"
#include "rules/checks/checks.h"

#include <inttypes.h>
#include <string.h>

static void note_release(Violation *violation, const Use *use, const Resource *released)
{
    note_origin(violation, use);
    violation->cause = released->released;
    add_note(violation, released->released,
             released == use->resource ? "released here" : "its module is unloaded here");
}

bool check_double_free(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_RELEASE || use->life != LIFE_RELEASED)
        return false;
    violate(violation, RULE_DOUBLE_FREE, "%s is released a second time, by %s", subject(use).text,
            callee(facts));
    // Measured: CUDA accepts this, but it reuses their numbers, so another one may be destroyed.
    if (use->kind == RESOURCE_TEXTURE || use->kind == RESOURCE_SURFACE)
        violation->level = LEVEL_WARNING;
    note_release(violation, use, use->resource);
    set_help(violation, "give it one owner, and clear the %s once it is released",
             use->kind > RESOURCE_IPC ? "handle" : "pointer");
    return true;
}

static bool is_touched(const Use *use)
{
    if (use->purpose == FOR_KERNEL)
        return use->access;
    if (use->purpose == FOR_HOST)
        return kind_is_memory(use->kind);
    return use->purpose != FOR_PROBE && !number_is(use->bytes, 0);
}

bool check_use_after_free(const Facts *facts, const Use *use, Violation *violation)
{
    const Resource *released = use->resource;
    if (released && released->parent)
        released = table_find(&facts->model->resources, released->parent);
    if (!released || released->life != LIFE_RELEASED || !is_touched(use))
        return false;
    violate(violation, RULE_USE_AFTER_FREE, "%s is used by %s after it was %s", subject(use).text,
            use->purpose == FOR_KERNEL ? "the kernel" : callee(facts),
            kind_is_memory(use->kind) ? "freed" : "destroyed");
    note_release(violation, use, released);
    set_help(violation, "release it after its last use");
    return true;
}

bool check_graph_after_free(const Facts *facts, const Use *use, Violation *violation)
{
    const Resource *graph = use->resource;
    if (facts->row->action != ACTION_LAUNCH_GRAPH || !graph || !graph->dangling || graph->escaped)
        return false;
    violate(violation, RULE_USE_AFTER_FREE,
            "%s is launched after memory that it captured was freed", subject(use).text);
    note_origin(violation, use);
    violation->cause = graph->released;
    add_note(violation, graph->released, "the memory is freed here");
    set_help(violation,
             "a graph keeps the addresses that it captured: capture it again, or update it");
    return true;
}

static const char *right_release(const Use *use)
{
    if (use->resource)
        return use->resource->maker ? use->resource->maker->undo : NULL;
    return NULL;
}

// Only another call of the same shape, with a status of the same type or none to lose, is safe.
static void offer_rename(Violation *violation, const Facts *facts, const char *right)
{
    const ApiFunction *row = facts->row, *other = api_find(right);
    bool plain_free = row == api_find("free");
    if (other && other->action == ACTION_RELEASE && other->roles[1] == END &&
        row->roles[1] == END && other->library == LIBRARY_RUNTIME &&
        (row->library == LIBRARY_RUNTIME || plain_free)) {
        violation->fix_from = row->name;
        violation->fix_to = right;
    }
}

bool check_mismatched_free(const Facts *facts, const Use *use, Violation *violation)
{
    const ApiFunction *row = facts->row;
    bool symbol = use->operand.storage == STORAGE_DEVICE_SYMBOL ||
                  use->operand.storage == STORAGE_MANAGED_SYMBOL;
    if (use->purpose != FOR_RELEASE || row->action != ACTION_RELEASE)
        return false;
    if (!symbol && row_releases(row, use->kind))
        return false;
    if (use->kind == RESOURCE_REGISTERED && row->library == LIBRARY_HOST)
        return false;
    violate(violation, RULE_MISMATCHED_FREE, "%s is %s%s, which %s cannot release",
            subject(use).text,
            symbol || kind_is_memory(use->kind)     ? ""
            : strchr("aeiN", *kind_noun(use->kind)) ? "an "
                                                    : "a ",
            symbol ? "a device variable" : kind_noun(use->kind), callee(facts));
    note_origin(violation, use);
    const char *right = right_release(use);
    if (right) {
        set_help(violation, "release it with %s", right);
        offer_rename(violation, facts, right);
    } else if (use->operand.storage == STORAGE_HEAP) {
        set_help(violation, "release it with the allocator that made it, such as free or delete");
    }
    return true;
}

bool check_unset_free(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_RELEASE || use->operand.kind != OPERAND_UNSET ||
        facts->row->library == LIBRARY_HOST)
        return false;
    violate(violation, RULE_MISMATCHED_FREE, "%s is never set, and %s is given whatever it holds",
            subject(use).text, callee(facts));
    violation->level = LEVEL_WARNING;
    violation->static_only = true;
    set_help(violation, "initialize it to null, or release it only where it was made");
    return true;
}

bool check_interior_free(const Facts *facts, const Use *use, Violation *violation)
{
    if (use->purpose != FOR_RELEASE || !use->resource || use->kind == RESOURCE_UNKNOWN ||
        facts->row->library == LIBRARY_HOST || !use->offset.known ||
        use->offset.value == use->resource->start)
        return false;
    violate(violation, RULE_MISMATCHED_FREE,
            "%s points %" PRId64 " bytes into its allocation, and %s needs the start",
            subject(use).text, use->offset.value - use->resource->start, callee(facts));
    note_origin(violation, use);
    set_help(violation, "keep the pointer that the allocation returned, and release that");
    return true;
}

static void report(const Reporter *reporter, Violation *violation)
{
    violation->level = LEVEL_WARNING;
    reporter->report(reporter->engine, violation);
}

void model_report_leak(const Model *model, ResourceId id, const Reporter *reporter)
{
    Violation violation;
    const Resource *resource = table_find(&model->resources, id);
    Use use = {.resource = resource, .kind = resource ? resource->kind : RESOURCE_CONTEXT};
    use.operand.text = resource ? resource->name : NULL;
    if (use.operand.text)
        violate(&violation, RULE_LEAK,
                "the last reference to the %s made for %s is lost here, and it is never released",
                kind_noun(use.kind), subject(&use).text);
    else
        violate(&violation, RULE_LEAK,
                "the last reference to %s%s is lost here, and it is never released",
                kind_is_memory(use.kind) ? "" : "this ", kind_noun(use.kind));
    violation.subject = id;
    violation.cause = model_made(model, id);
    if (resource)
        note_origin(&violation, &use);
    else
        add_note(&violation, violation.cause, "created here");
    const char *right = resource ? right_release(&use) : "cuCtxDestroy";
    if (right)
        set_help(&violation, "call %s on every path, or hand it to an owner that does", right);
    report(reporter, &violation);
}

void model_report_push_left(const Model *model, ThreadId thread, const char *function,
                            const Reporter *reporter)
{
    Violation violation;
    violate(&violation, RULE_UNBALANCED_CONTEXT,
            "'%s' returns with a context still pushed on its caller's stack", function);
    violation.cause = thread_top(thread_find(model, thread))->site;
    add_note(&violation, violation.cause, "pushed here");
    set_help(&violation, "call cuCtxPopCurrent on every path out of the function");
    report(reporter, &violation);
}

void model_report_extra_pop(const char *function, Site pop, Site earlier, const Reporter *reporter)
{
    Violation violation;
    violate(&violation, RULE_UNBALANCED_CONTEXT,
            "'%s' pops more contexts than it pushes, and so takes its caller's", function);
    violation.cause = pop;
    add_note(&violation, pop, "this pop has no push of its own");
    add_note(&violation, earlier, "the last push is already undone here");
    set_help(&violation, "pop only on the paths that pushed, and only once");
    report(reporter, &violation);
}

void model_report_rounded_release(const Model *model, const Call *call, const Reporter *reporter)
{
    Facts facts;
    facts_gather(&facts, model, call);
    const Use *use = facts_use(&facts, FREED);
    if (!use || !use->resource || use->life > LIFE_LIVE ||
        api_can_release(facts.row, RESOURCE_REGISTERED))
        return;
    Violation violation;
    violate(&violation, RULE_MISMATCHED_FREE,
            "%s is rounded up from the start of its allocation, which %s needs", subject(use).text,
            callee(&facts));
    note_origin(&violation, use);
    set_help(&violation, "keep the pointer that the allocation returned, and release that");
    report(reporter, &violation);
}

void model_report_stale_error(const Model *model, const Call *call, const Reporter *reporter)
{
    Violation violation;
    violate(&violation, RULE_STALE_LAST_ERROR,
            "%s finds an earlier failure that the program handles itself",
            api_name(call->function));
    violation.cause = model_last_error_site(model, call->thread);
    add_note(&violation, violation.cause,
             "a failure here stays in the last error, although its status is read");
    set_help(&violation, "clear it with a bare cudaGetLastError() where the failure is handled");
    report(reporter, &violation);
}
