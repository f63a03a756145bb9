// A vector of scalars with the program's own stateless allocator, as long as it is made to measure.
#include "engine/models/elements.h"

static const Symbol *allocator_method(const Type *type, IrMemberKind kind)
{
    return find_allocator(template_arg(type, 1), kind, "allocate");
}

static bool has_own_allocator(const Type *type)
{
    return size_of(template_arg(type, 1)) == 1 && is_plain(template_arg(type, 0)) &&
           !type_has(template_arg(type, 0), IR_TYPE_BOOL) &&
           allocator_method(type, IR_MEMBER_ALLOCATOR) &&
           allocator_method(type, IR_MEMBER_DEALLOCATOR);
}

static void call_allocator(State *state, const Type *type, IrMemberKind kind, Value first,
                           Value second)
{
    const Symbol *method = allocator_method(type, kind);
    Argument args[] = {
        {UNKNOWN, void_type(type)}, {first, void_type(type)}, {second, void_type(type)}};
    plan_call(
        state, method,
        arguments_from((Arguments){args, COUNT_OF(args)}, !(method->ir->flags & IR_SYMBOL_METHOD)),
        NO_RESULT);
}

static void adopt_storage_task(State *state, const Task *task)
{
    store_word(state, task->a, top(state)->returned);
    store_word(state, nth_word(task->a, ELEMENTS_COUNT), task->b);
}

static bool construct_allocated(State *state, Value self, const Type *type, Arguments args)
{
    if (!type_is(without_reference(args.items[0].type), IR_TYPE_INTEGER))
        return false;
    Value count = scalar_of(state, args.items[0]);
    call_allocator(state, type, IR_MEMBER_ALLOCATOR, count, UNKNOWN);
    plan(state, (Task){adopt_storage_task, .a = self, .b = count});
    return true;
}

static void copy_allocated(State *state, Value to, Value from, const Type *type, CopyMode mode)
{
    (void)from, (void)mode;
    store(state, to, size_of(type), UNKNOWN);
}

static void destroy_allocated(State *state, Value self, const Type *type)
{
    Value first = load_word(state, self);
    if (is_address(state->analysis, first))
        call_allocator(state, type, IR_MEMBER_DEALLOCATOR, first, element_count(state, self));
}

static bool resize_allocated(const LibraryCall *call)
{
    return is_zero(load_word(call->state, call->self)) &&
           construct_allocated(call->state, call->self, call->type, call->args);
}

static bool access_allocated(const LibraryCall *call)
{
    return !is_zero(load_word(call->state, call->self)) && run_named(SEQUENCE.methods, call);
}

const ClassModel ALLOCATED_VECTOR = {
    "std::vector,thrust::host_vector",
    has_own_allocator,
    construct_allocated,
    copy_allocated,
    destroy_allocated,
    .methods = (const NamedModel[]){
        {"operator[],at,data,begin,cbegin,front,size,end,cend,empty,back", access_allocated},
        {"resize", resize_allocated},
        {0}}};
