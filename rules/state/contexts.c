// Contexts: naming them, telling them apart, and ending them.
#include "rules/state/state.h"

enum { PLAIN_DEVICES = 256 };

static const Context NO_CONTEXT_KNOWN = {.retains = -1, .maps_host = TRUTH_UNKNOWN};

ResourceId derived_id(uint32_t salt, Number number)
{
    uint64_t mixed = ((uint64_t)salt << 32 | number.symbol) * 0x9e3779b97f4a7c15ULL;
    mixed = ((mixed ^ mixed >> 29) + (uint64_t)number.value) * 0xbf58476d1ce4e5b9ULL;
    return (ResourceId)(mixed >> 33) | 1U << 31;
}

const Context *context_find(const Model *model, ResourceId id)
{
    const Context *context = id ? table_find(&model->contexts, id) : NULL;
    return context ? context : &NO_CONTEXT_KNOWN;
}

static ResourceId primary_id(ThreadId owner, Number device)
{
    if (!owner && !device.symbol && device.value >= 0 && device.value < PLAIN_DEVICES)
        return FIRST_PRIMARY + (ResourceId)device.value;
    return derived_id(owner + 1, device);
}

Context context_primary(const Model *model, ThreadId thread, Number device)
{
    if (!device.known)
        return NO_CONTEXT_KNOWN;
    ThreadId owner = model->target == TARGET_LEGACY ? thread : 0;
    ResourceId id = primary_id(owner, device);
    const Context *known = context_find(model, id);
    if (known->id)
        return *known;
    return (Context){.id = id, .kind = CONTEXT_PRIMARY, .device = device, .thread = owner};
}

Context context_named(const Model *model, const Operand *handle)
{
    if (handle->kind == OPERAND_OBJECT)
        return *context_find(model, handle->id);
    Number number = number_of(handle);
    if (!number.symbol)
        return NO_CONTEXT_KNOWN;
    ResourceId id = number.symbol == ENTRY_CONTEXT ? ENTRY_CONTEXT : derived_id(0, number);
    Context context = *context_find(model, id);
    context.id = id;
    context.kind = CONTEXT_FOREIGN;
    context.handle = number;
    return context;
}

Operand context_operand(const Context *context)
{
    if (context->kind == CONTEXT_PRIMARY || context->kind == CONTEXT_CREATED)
        return (Operand){.kind = OPERAND_OBJECT, .id = context->id, .extent = SIZE_UNKNOWN};
    return number_operand(context->handle);
}

Truth contexts_same(const Context *a, const Context *b)
{
    if (!a->id || !b->id)
        return TRUTH_UNKNOWN;
    if (a->id == b->id)
        return TRUTH_TRUE;
    if (a->kind > b->kind)
        return contexts_same(b, a);
    if (a->kind == CONTEXT_FOREIGN)
        return numbers_equal(a->handle, b->handle);
    if (b->kind == CONTEXT_FOREIGN)
        return a->kind == CONTEXT_CREATED && b->id == ENTRY_CONTEXT ? TRUTH_FALSE : TRUTH_UNKNOWN;
    if (b->kind == CONTEXT_CREATED || a->thread != b->thread)
        return TRUTH_FALSE;
    return numbers_equal(a->device, b->device);
}

Context *context_keep(Model *model, const Context *context)
{
    if (!context->id || context->kind == CONTEXT_FOREIGN || context->device.symbol)
        model->inexact = true;
    if (!context->id)
        return NULL;
    Context *record = table_add(&model->contexts, context->id);
    if (record->kind == CONTEXT_UNKNOWN)
        *record = *context;
    return record;
}

// Only the checker has contexts that may be one and the same, and its models are small.
static void escape_possible_members(Model *model, const Context *context)
{
    TABLE_EACH(Resource, resource, model->resources)
        if (resource_life(model, resource) == LIFE_LIVE &&
            contexts_same(context_find(model, resource->context), context) == TRUTH_UNKNOWN)
            resource->escaped = true;
}

void context_wipe(Model *model, const Context *context, const ApiFunction *destroyer, Site site)
{
    Context *record = context_keep(model, context);
    if (model->inexact)
        escape_possible_members(model, context);
    order_finish_context(&model->order, context->id);
    if (!record)
        return;
    record->generation++;
    record->in_use = false;
    record->ended = site;
    record->destroyer = destroyer;
}

bool context_has_alias(const Model *model, const Context *context)
{
    if (!model->inexact)
        return false;
    TABLE_EACH(const Context, other, model->contexts)
        if (contexts_same(other, context) == TRUTH_UNKNOWN &&
            (other->retains || other->runtime_held))
            return true;
    return false;
}

bool devices_may_be_peers(const Model *model, Number from, Number to)
{
    if (model->peers_unknown)
        return true;
    TABLE_EACH(const Peering, peering, model->peerings)
        if (numbers_equal(peering->from, from) != TRUTH_FALSE &&
            numbers_equal(peering->to, to) != TRUTH_FALSE)
            return true;
    return false;
}
