// The steps of calls about devices and contexts.
#include "rules/api/flags.h"
#include "rules/state/step.h"

enum { ATTRIBUTE_PAGEABLE_ACCESS = 88, ATTRIBUTE_HOST_PAGE_TABLES = 100 };

// Runs before the facts are gathered, since it may add the context that they refer to.
void step_bind(const Transition *step)
{
    const Call *call = step->call;
    Thread *thread = step->thread;
    if (row_has(call->function, NO_CONTEXT))
        return;
    bool runtime = call->function->library != LIBRARY_DRIVER;
    if (runtime && thread_has_no_context(thread)) {
        Context primary = context_primary(step->model, call->thread, thread->device);
        context_keep(step->model, &primary);
        thread_push(thread, (Frame){primary.id, BOUND_BY_DEFAULT, 0});
    }
    Context *context = table_find(&step->model->contexts, thread_top(thread)->context);
    if (!context) {
        step->model->inexact |= !thread_has_no_context(thread);
        step->model->retains_unknown |= runtime;
        return;
    }
    if (context->kind == CONTEXT_PRIMARY && runtime) {
        context->runtime_held = true;
        context->destroyed = false;
        if (!context->in_use && thread->wants_mapping)
            context->maps_host = TRUTH_TRUE;
    }
    context->in_use = true;
}

// The primary context of the device that the call names, or else of the current one.
static Context named_primary(const Transition *step)
{
    const Facts *facts = step->facts;
    Number device = facts->device ? number_of(facts->device) : facts->current.device;
    return context_primary(step->model, step->call->thread, device);
}

static Context named_context(const Transition *step)
{
    return context_named(step->model, step->facts->context ? step->facts->context : &(Operand){0});
}

static Truth asks_for_mapping(const Facts *facts)
{
    Number flags = facts->flags ? number_of(facts->flags) : (Number){0};
    if (!number_is_plain(flags) || (facts->flags->spelling & ~(1U << facts->row->family)))
        return TRUTH_UNKNOWN;
    return flag_meanings(facts->row->family, (uint32_t)flags.value) & 1U << MEANS_MAPPED
               ? TRUTH_TRUE
               : TRUTH_FALSE;
}

void step_count_devices(const Transition *step)
{
    step_output(step, OUT_INT, (Operand){.kind = OPERAND_DEVICE_COUNT});
}

void step_device_handle(const Transition *step)
{
    step_output(step, OUT_INT, number_operand(facts_number(step->facts, DEVICE, (Number){0})));
}

void step_device_attribute(const Transition *step)
{
    Number attribute = facts_number(step->facts, CHOICE, (Number){0});
    if (number_is(attribute, ATTRIBUTE_PAGEABLE_ACCESS) ||
        number_is(attribute, ATTRIBUTE_HOST_PAGE_TABLES))
        model_allow_pageable_access(step->model);
}

void step_get_device(const Transition *step)
{
    Number device = step->facts->context ? named_context(step).device : step->facts->current.device;
    step_output(step, OUT_INT, number_operand(device));
}

void step_set_device(const Transition *step)
{
    Context primary = named_primary(step);
    Context *record = context_keep(step->model, &primary);
    if (record) {
        record->runtime_held = true;
        record->destroyed = false;
    } else {
        step->model->retains_unknown = true;
    }
    step->thread->device = primary.device;
    step->thread->chose_device = true;
    thread_set(step->thread, (Frame){primary.id, BOUND_BY_DEVICE, step->call->site});
}

void step_set_device_flags(const Transition *step)
{
    Truth mapping = asks_for_mapping(step->facts);
    Context primary = named_primary(step);
    Context *record = context_keep(step->model, &primary);
    if (!record || !step->thread->chose_device || step->model->target == TARGET_LEGACY)
        step->thread->wants_mapping = mapping != TRUTH_FALSE;
    if (record && !record->in_use)
        record->maps_host = mapping;
    else if (record && mapping != TRUTH_FALSE)
        record->late_flags = step->call->site;
    if (step->facts->row->library == LIBRARY_RUNTIME && thread_has_no_context(step->thread) &&
        !step->facts->device)
        thread_push(step->thread, (Frame){primary.id, BOUND_BY_DEFAULT, 0});
}

void step_reset(const Transition *step)
{
    Context primary = named_primary(step);
    context_wipe(step->model, &primary, step->facts->row, step->call->site);
}

void step_peer_access(const Transition *step)
{
    const Facts *facts = step->facts;
    Number from = facts->current.device;
    Number to = facts->device ? number_of(facts->device) : named_context(step).device;
    uint32_t key = derived_id(derived_id(0, from), to);
    if (facts->row->action == ACTION_DISABLE_PEER)
        table_remove(&step->model->peerings, key);
    else
        *(Peering *)table_add(&step->model->peerings, key) = (Peering){key, from, to};
}

// A loop may reuse the id of a context that lives on, out of the checker's sight.
static void forget_context_of_members(Model *model, ResourceId context)
{
    TABLE_EACH(Resource, resource, model->resources)
        if (resource->context == context && resource_life(model, resource) == LIFE_LIVE)
            resource->context = 0;
    TABLE_EACH(Thread, thread, model->threads)
        for (int i = 0; i < thread->depth; i++)
            if (thread->stack[i].context == context)
                thread->stack[i].context = 0;
}

void step_create_context(const Transition *step)
{
    const Call *call = step->call;
    if (context_find(step->model, call->fresh)->id)
        forget_context_of_members(step->model, call->fresh);
    Context *context = table_add(&step->model->contexts, call->fresh);
    *context = (Context){
        .id = call->fresh,
        .kind = CONTEXT_CREATED,
        .device = facts_number(step->facts, DEVICE, (Number){0}),
        .generation = context->generation,
        .maps_host = asks_for_mapping(step->facts),
        .made = call->site,
    };
    thread_push(step->thread, (Frame){context->id, BOUND_BY_PUSH, call->site});
    step_output(step, MADE, context_operand(context));
}

// Destroying the current context pops it. One lower in the stack stays there, dead.
static void unstack_destroyed(const Transition *step, const Context *context)
{
    Thread *thread = step->thread;
    Truth current =
        thread_has_no_context(thread) ? TRUTH_FALSE : contexts_same(context, &step->facts->current);
    if (current == TRUTH_TRUE)
        thread_pop(thread, step->call->site);
    if (current == TRUTH_UNKNOWN)
        thread_havoc_stack(thread);
    for (int i = 0; i < thread->depth; i++)
        thread->pushes_unknown |= thread->stack[i].context == context->id;
}

void step_destroy_context(const Transition *step)
{
    Context context = named_context(step);
    if (context.destroyed ||
        (step->facts->context && number_is(number_of(step->facts->context), 0)))
        return;
    context_wipe(step->model, &context, step->facts->row, step->call->site);
    TABLE_EACH(Context, other, step->model->contexts) {
        if (other->id == context.id)
            other->destroyed = true;
        else if (contexts_same(other, &context) == TRUTH_UNKNOWN)
            other->escaped = true;
    }
    unstack_destroyed(step, &context);
}

// A destroyed context has been reported here, so it becomes an unknown one.
static Frame frame_for_named(const Transition *step, Binding binding)
{
    Context context = named_context(step);
    context_keep(step->model, &context);
    bool dead = context.destroyed && context.kind != CONTEXT_PRIMARY;
    return (Frame){dead ? 0 : context.id, binding, step->call->site};
}

void step_push(const Transition *step)
{
    thread_push(step->thread, frame_for_named(step, BOUND_BY_PUSH));
}

void step_pop(const Transition *step)
{
    Thread *thread = step->thread;
    step_output(step, OUT_WORD, context_operand(&step->facts->current));
    if (thread_has_no_context(thread))
        return;
    bool unpushed = thread->depth && thread_top(thread)->binding < BOUND_BY_SET;
    thread_pop(thread, step->call->site);
    // A program that keeps the runtime's context lifts it off on purpose, to push it again.
    if (unpushed && step->call->keeps_output)
        thread->pushes--;
    else if (unpushed)
        thread_havoc_stack(thread);
}

void step_get_context(const Transition *step)
{
    bool none = thread_has_no_context(step->thread) && !step->facts->names_stream;
    step_output(step, OUT_WORD,
                none ? number_operand(number_plain(0)) : context_operand(step->facts->acting));
}

void step_set_context(const Transition *step)
{
    if (!number_is(facts_number(step->facts, CONTEXT, (Number){0}), 0))
        thread_set(step->thread, frame_for_named(step, BOUND_BY_SET));
    else if (step->thread->depth)
        thread_pop(step->thread, step->call->site);
}

void step_retain(const Transition *step)
{
    Context primary = named_primary(step);
    Context *record = context_keep(step->model, &primary);
    step_output(step, OUT_WORD, context_operand(&primary));
    if (!record) {
        step->model->retains_unknown = true;
        return;
    }
    record->retains += record->retains >= 0;
    record->destroyed = false;
    if (!record->made)
        record->made = step->call->site;
}

void step_unretain(const Transition *step)
{
    Model *model = step->model;
    Context primary = named_primary(step);
    Context *record = context_keep(model, &primary);
    if (!record || record->retains < 0 || model->retains_unknown ||
        context_has_alias(model, record)) {
        // This may have been the last reference.
        model->retains_unknown = true;
        TABLE_EACH(Resource, resource, model->resources)
            resource->escaped |=
                contexts_same(context_find(model, resource->context), &primary) != TRUTH_FALSE;
        return;
    }
    if (!record->retains || --record->retains || record->runtime_held)
        return;
    record->destroyed = true;
    context_wipe(model, &primary, step->facts->row, step->call->site);
}
