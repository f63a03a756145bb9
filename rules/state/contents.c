// The little that the checker knows of what device memory holds: that nothing has written it yet,
// or that it is a struct with host pointers in it. Both last only until the first kernel.
#include "rules/state/step.h"

enum { WORD = 8, FOLLOWED_WORDS = 32 };

void contents_havoc(Model *model)
{
    if (model->order.timeline)
        return;
    TABLE_EACH(Resource, resource, model->resources) {
        resource->unwritten = false;
        resource->host_words = 0;
    }
}

// Whether the call may write memory that the model knows by another name, or by none. A kernel may
// follow any pointer that it finds.
static bool may_write_anything(const Facts *facts)
{
    Action action = facts->row->action;
    if (action == ACTION_GENERIC || action == ACTION_LAUNCH || action == ACTION_COMPUTE ||
        action == ACTION_COLLECTIVE || action == ACTION_OPAQUE_WORK ||
        action == ACTION_OPAQUE_WAIT || action == ACTION_LAUNCH_GRAPH ||
        (action == ACTION_FILL && !facts_use(facts, DST_DEVICE)))
        return true;
    for (const Use *use = facts->uses; use < facts->uses + facts->use_count; use++)
        if (use->purpose == FOR_COPY && use->access == ACCESS_WRITE && use->side != SIDE_HOST &&
            (use->resource ? use->resource->presumed : use->operand.kind != OPERAND_OBJECT))
            return true;
    return false;
}

// The words that a copy's destination surely keeps.
static uint32_t words_kept(const Use *use)
{
    if (!use->offset.known || !number_is_plain(use->bytes) || use->offset.value < 0)
        return 0;
    uint32_t kept = 0;
    for (int64_t word = 0; word < FOLLOWED_WORDS; word++)
        if ((word + 1) * WORD <= use->offset.value ||
            word * WORD - use->offset.value >= use->bytes.value)
            kept |= 1U << word;
    return kept;
}

void step_contents(const Transition *step)
{
    const Facts *facts = step->facts;
    if (step->model->order.timeline || row_has(facts->row, API_RELEASES))
        return;
    if (may_write_anything(facts))
        contents_havoc(step->model);
    for (size_t i = 0; facts->roles[i] != END; i++) {
        const Resource *given = resource_named(step->model, &step->call->args[i]);
        Resource *record = given ? table_find(&step->model->resources, given->id) : NULL;
        if (record && (facts->roles[i] < SRC || facts->roles[i] > SRC_ARRAY))
            record->unwritten = false;
    }
    for (const Use *use = facts->uses; use < facts->uses + facts->use_count; use++) {
        Resource *record = use->access & ACCESS_WRITE ? step_record(step, use) : NULL;
        if (!record)
            continue;
        record->unwritten = false;
        record->host_words &= words_kept(use);
        if (step->call->host_words && number_is(use->offset, 0) && kind_is_device_only(use->kind)) {
            record->host_words |= step->call->host_words;
            record->uploaded = step->call->site;
        }
    }
}
