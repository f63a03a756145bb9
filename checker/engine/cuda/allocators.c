#include "engine/cuda/allocators.h"

#include "engine/cuda/operands.h"
#include "engine/domain/arguments.h"
#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"
#include "engine/triage/agreement.h"
#include "engine/triage/clean_up.h"

// An allocator need not call CUDA at all, so the call is recorded and, as a release, judged; but it
// is not one that could break a capture, or need a context.
static void record(State *state, const Invocation *invocation, const char *row, Operand block,
                   AtomId fresh, bool judged)
{
    Operand args[] = {block, {.extent = SIZE_UNKNOWN}};
    Call call = {.function = api_find(row),
                 .name = invocation->callee->name,
                 .thread = current_thread(state),
                 .site = site_here(state),
                 .args = args,
                 .arg_count = fresh ? 2 : 1,
                 .fresh = fresh};
    Reporter reporter = reporter_for(state);
    if (judged && !model_is_owned(cuda_of(state), block.id))
        model_check(cuda_of(state), &call, &reporter);
    Answer answer;
    model_step(cuda_edit(state), &call, 0, &answer);
}

static void finish(State *state, const Invocation *call, const Allocator *allocator)
{
    for (size_t i = 0; i < call->args.count; i++) {
        const Type *type = call->args.items[i].type;
        bool is_output = !is_aggregate(type->element) &&
                         (type_is(type, IR_TYPE_POINTER) || type_is(type, IR_TYPE_REFERENCE));
        if ((int)i != allocator->arg && is_output)
            overwrite_through(state, call->args.items[i]);
    }
    if (allocator->arg != API_RESULT)
        set_result(state, call->result.reg, number(0));
}

static void take(State *state, const Invocation *call, const Allocator *allocator)
{
    Value block = fresh_atom(state, ATOM_RESOURCE);
    atom_of(state->analysis, block.base)->is_pooled = true;
    Operand output = {.extent = SIZE_UNKNOWN};
    record(state, call, allocator->kind == RESOURCE_PINNED ? "cudaMallocHost" : "cudaMalloc",
           output, block.base, false);
    Object *object = object_new(ATOM_UNKNOWN, SIZE_UNKNOWN);
    object->flags = OBJECT_VOLATILE;
    replace_object(state, block.base, object);
    if (allocator->arg == API_RESULT)
        set_result(state, call->result.reg, block);
    else
        store_word(state, call->args.items[allocator->arg].value, block);
    tally_making(state);
    note_work(state);
}

bool call_allocator(State *state, const Invocation *call)
{
    const Allocator *allocator =
        &state->analysis->worker->beliefs->allocators[call->callee->body->index];
    if (!allocator->role || allocator->arg >= (int)call->args.count)
        return false;
    if (allocator->role == ALLOCATOR_TAKES) {
        take(state, call, allocator);
    } else {
        Value block = call->args.items[allocator->arg].value;
        if (!has_atom(block) || !is_pooled(state->analysis, block.base))
            return false;
        record(state, call, allocator->kind == RESOURCE_PINNED ? "cudaFreeHost" : "cudaFree",
               operand_of(state, block, argument_text(state, call, (size_t)allocator->arg)), 0,
               true);
        tally_release(state, block.base, site_here(state));
    }
    finish(state, call, allocator);
    return true;
}
