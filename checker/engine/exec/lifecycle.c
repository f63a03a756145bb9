#include "engine/exec/lifecycle.h"

#include "engine/cuda/api.h"
#include "engine/domain/arithmetic.h"
#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"
#include "engine/exec/calls.h"
#include "engine/exec/library.h"
#include "link/types.h"

static bool is_part(const IrMember *member)
{
    return member->kind == IR_MEMBER_BASE || member->kind == IR_MEMBER_FIELD;
}

static int64_t element_count(const Type *array)
{
    return size_of(array->element) > 0 ? size_of(array) / size_of(array->element) : 0;
}

static void plan_method(State *state, const Symbol *method, const Type *type, Value self,
                        const Value *other)
{
    Argument args[] = {{self, type}, {other ? *other : UNKNOWN, type}};
    plan_call(state, method, (Arguments){args, other ? 2 : 1}, NO_RESULT);
}

static void store_task(State *state, const Task *task)
{
    store(state, task->a, task->number, task->b);
}

void plan_store(State *state, Value address, int64_t size, Value value)
{
    if (state->plan.count)
        plan(state, (Task){store_task, address, value, .number = size});
    else
        store(state, address, size, value);
}

// Marks each base, which knows how far into the whole object it lies.
static void mark_bases(State *state, Value whole, Value mark, const Type *type)
{
    set_mark(state, plus(whole, mark.number), mark);
    const IrMember *base;
    for (size_t i = 0; (base = nth_member(type, IR_MEMBER_BASE, i)); i++)
        if (type_has(member_type(type, base), IR_TYPE_POLYMORPHIC))
            mark_bases(state, whole, plus(mark, base->offset), member_type(type, base));
}

void set_dynamic_type(State *state, Value address, const Type *type)
{
    mark_bases(state, address, type_value(state->analysis, type), type);
}

static void set_type_task(State *state, const Task *task)
{
    set_dynamic_type(state, task->a, task->type);
}

static void plan_set_type(State *state, Value address, const Type *type)
{
    if (type_has(type, IR_TYPE_POLYMORPHIC))
        plan(state, (Task){set_type_task, .a = address, .type = type});
}

void construct_memberwise(State *state, Value address, const Type *type)
{
    if (is_plain(type) ||
        (type_has(type, IR_TYPE_LIBRARY) && library_construct_default(state, address, type)))
        return;
    if (type_has(type, IR_TYPE_OPAQUE)) {
        plan_store(state, address, size_of(type), UNKNOWN);
        return;
    }
    for (size_t i = 0; i < type->ir->members.count && !type_has(type, IR_TYPE_UNION); i++)
        if (is_part(type_member(type, i)))
            construct_default(state, plus(address, type_member(type, i)->offset),
                              member_type(type, type_member(type, i)));
    plan_set_type(state, address, type);
}

static const Symbol *default_constructor(const Type *type)
{
    const IrMember *member;
    for (size_t i = 0; (member = nth_member(type, IR_MEMBER_CONSTRUCTOR, i)); i++) {
        const Symbol *constructor = type->unit->symbols[member->symbol];
        if (constructor->body && constructor->body->ir->param_count == 1)
            return constructor;
    }
    return NULL;
}

void construct_default(State *state, Value address, const Type *type)
{
    if (is_plain(type))
        return;
    if (type_is(type, IR_TYPE_ARRAY) && element_count(type) <= MAX_ELEMENTS) {
        for (int64_t i = 0; i < element_count(type); i++)
            construct_default(state, plus(address, i * size_of(type->element)), type->element);
        return;
    }
    const Symbol *constructor = default_constructor(type);
    if (constructor)
        plan_method(state, constructor, type, address, NULL);
    else if (type_is(type, IR_TYPE_ARRAY) || special_member(type, IR_MEMBER_CONSTRUCTOR))
        plan_store(state, address, size_of(type),
                   UNKNOWN); // unseen, or its arguments have defaults
    else
        construct_memberwise(state, address, type);
}

static void copy_bytes_task(State *state, const Task *task)
{
    copy_bytes(state, task->a, task->b, task->number);
}

static void plan_copy_bytes(State *state, Value to, Value from, int64_t size)
{
    if (state->plan.count)
        plan(state, (Task){copy_bytes_task, to, from, .number = size});
    else
        copy_bytes(state, to, from, size);
}

static void copy_unknown_task(State *state, const Task *task)
{
    erase_because(state, SILENCE_SKIPPED_CALL, NULL);
    havoc_range(state, task->a, task->number);
    havoc_range(state, task->b, task->number);
}

static void copy_library_task(State *state, const Task *task)
{
    library_copy(state, task->a, task->b, task->type, (CopyMode)task->number);
}

static bool is_empty(const Type *type)
{
    return size_of(type) == 1 && type_is(type, IR_TYPE_RECORD) &&
           !nth_member(type, IR_MEMBER_FIELD, 0);
}

void copy_memberwise(State *state, Value to, Value from, const Type *type, CopyMode mode)
{
    if (is_empty(type))
        return; // as a base it shares its address with a field
    if (is_plain(type) || type_has(type, IR_TYPE_UNION)) {
        plan_copy_bytes(state, to, from, size_of(type));
    } else if (type_is(type, IR_TYPE_ARRAY)) {
        copy_elements(state, to, from, type->element, number(element_count(type)), mode);
    } else if (type_has(type, IR_TYPE_LIBRARY) && !nth_member(type, IR_MEMBER_FIELD, 0)) {
        plan(state, (Task){copy_library_task, to, from, type, .number = mode});
    } else if (type_has(type, IR_TYPE_OPAQUE)) {
        plan(state, (Task){copy_unknown_task, to, from, .number = size_of(type)});
    } else {
        for (size_t i = 0; i < type->ir->members.count; i++) {
            const IrMember *member = type_member(type, i);
            if (is_part(member))
                copy_object(state, plus(to, member->offset), plus(from, member->offset),
                            member_type(type, member), mode);
        }
        if (!(mode & IR_ASSIGNS))
            plan_set_type(state, to, type);
    }
}

void copy_object(State *state, Value to, Value from, const Type *type, CopyMode mode)
{
    bool assigns = mode & IR_ASSIGNS;
    const Symbol *method = NULL;
    if (mode & IR_MOVES)
        method =
            special_member(type, assigns ? IR_MEMBER_MOVE_ASSIGNMENT : IR_MEMBER_MOVE_CONSTRUCTOR);
    if (!method)
        method =
            special_member(type, assigns ? IR_MEMBER_COPY_ASSIGNMENT : IR_MEMBER_COPY_CONSTRUCTOR);
    if (!method) {
        copy_memberwise(state, to, from, type, mode);
        return;
    }
    // Copy and swap takes its argument by value.
    bool by_value = assigns && method->body && method->body->ir->param_count == 2 &&
                    is_aggregate(slot_type(method->body, 1));
    Value source = by_value ? allocate(state, ATOM_UNSET, size_of(type)) : from;
    if (by_value)
        copy_object(state, source, from, type, mode & ~IR_ASSIGNS);
    plan_method(state, method, type, to, &source);
    if (by_value)
        destroy(state, source, type);
}

// The number of objects to follow one by one, or -1.
static int64_t followed_count(const State *state, Value count)
{
    int64_t known = known_size(state, count);
    return known <= MAX_ELEMENTS ? known : -1;
}

void copy_elements(State *state, Value to, Value from, const Type *type, Value count, CopyMode mode)
{
    int64_t bytes = known_size(state, compute(state, IR_MUL, count, number(size_of(type)), NULL));
    if (is_plain(type) && bytes >= 0) {
        plan_copy_bytes(state, to, from, bytes);
        return;
    }
    int64_t followed = followed_count(state, count);
    if (followed < 0)
        plan(state, (Task){copy_unknown_task, to, from, .number = bytes < 0 ? TO_END : bytes});
    for (int64_t i = 0; i < followed; i++)
        copy_object(state, plus(to, i * size_of(type)), plus(from, i * size_of(type)), type, mode);
}

void construct_elements(State *state, Value first, const Type *type, Value count)
{
    if (is_plain(type))
        return;
    int64_t followed = followed_count(state, count);
    if (followed < 0)
        havoc_range(state, first, TO_END);
    for (int64_t i = 0; i < followed; i++)
        construct_default(state, plus(first, i * size_of(type)), type);
}

void swap_objects(State *state, Value a, Value b, const Type *type)
{
    // Swapping the bytes is what any sound move constructor and assignment add up to.
    Value spare = allocate(state, ATOM_UNSET, size_of(type));
    plan_copy_bytes(state, spare, a, size_of(type));
    plan_copy_bytes(state, a, b, size_of(type));
    plan_copy_bytes(state, b, spare, size_of(type));
}

static void destroy_parts(State *state, Value address, const Type *type, IrMemberKind kind)
{
    for (size_t i = type->ir->members.count; i-- > 0;)
        if (type_member(type, i)->kind == kind)
            destroy(state, plus(address, type_member(type, i)->offset),
                    member_type(type, type_member(type, i)));
}

// Destructors that the engine cannot run may release whatever the objects hold.
static void destroy_unseen(State *state, Value address, const Type *type, int64_t size)
{
    erase_because(state, SILENCE_SKIPPED_CALL, NULL);
    havoc_range(state, address, size);
    if (type_reaches_cuda(type))
        havoc_cuda(state);
}

static void destroy_task(State *state, const Task *task)
{
    const Type *type = task->type;
    if (type_is(type, IR_TYPE_ARRAY)) {
        destroy_elements(state, task->a, type->element, number(element_count(type)));
        return;
    }
    if (type_has(type, IR_TYPE_LIBRARY) && library_destroy(state, task->a, type))
        return;
    const Symbol *destructor = special_member(type, IR_MEMBER_DESTRUCTOR);
    // While a base is destroyed, virtual calls reach no further than it.
    if (type_has(type, IR_TYPE_POLYMORPHIC) && value_type(state->analysis, mark_at(state, task->a)))
        set_dynamic_type(state, task->a, type);
    if (destructor)
        plan_method(state, destructor, type, task->a, NULL);
    else if (type_has(type, IR_TYPE_OPAQUE))
        destroy_unseen(state, task->a, type, size_of(type));
    if (!type_has(type, IR_TYPE_UNION))
        destroy_parts(state, task->a, type, IR_MEMBER_FIELD);
    destroy_parts(state, task->a, type, IR_MEMBER_BASE);
}

Task destruction(Value address, const Type *type)
{
    return (Task){destroy_task, .a = address, .type = type};
}

void destroy(State *state, Value address, const Type *type)
{
    if (!is_plain(type))
        plan(state, destruction(address, type));
}

void destroy_elements(State *state, Value first, const Type *type, Value count)
{
    if (is_plain(type))
        return;
    int64_t followed = followed_count(state, count);
    if (followed < 0)
        destroy_unseen(state, first, type, TO_END);
    for (int64_t i = 0; i < followed; i++)
        destroy(state, plus(first, i * size_of(type)), type);
}

const Symbol *find_allocator(const Type *type, IrMemberKind kind, const char *form)
{
    const IrMember *member;
    for (size_t i = 0; (member = nth_member(type, kind, i)); i++)
        if (strcmp(ir_string(type->unit->ir, member->name), form) == 0)
            return type->unit->symbols[member->symbol];
    const Symbol *inherited = NULL;
    for (size_t i = 0; !inherited && (member = nth_member(type, IR_MEMBER_BASE, i)); i++)
        inherited = find_allocator(member_type(type, member), kind, form);
    return inherited;
}

static const Symbol *find_operator(const Type *type, IrMemberKind kind, bool array)
{
    return find_allocator(type, kind, array ? "[]" : "");
}

bool allocates_itself(const Type *type)
{
    return find_operator(type, IR_MEMBER_ALLOCATOR, false) ||
           find_operator(type, IR_MEMBER_ALLOCATOR, true);
}

void plan_new(State *state, const Type *type, Value count, bool array, IrReg result)
{
    Argument size = {size_of(type) ? compute(state, IR_MUL, count, number(size_of(type)), NULL)
                                   : UNKNOWN,
                     void_type(type)};
    const Symbol *own = find_operator(type, IR_MEMBER_ALLOCATOR, array);
    if (own)
        plan_call(state, own, (Arguments){&size, 1}, (Result){result, UNKNOWN});
    else
        set_reg(state, result,
                array ? allocate_bytes(state, ATOM_UNSET, size.value)
                      : allocate_object(state, type));
}

static void free_task(State *state, const Task *task)
{
    const Symbol *own = find_operator(task->type, IR_MEMBER_DEALLOCATOR, task->number);
    if (own)
        plan_call(state, own, (Arguments){&(Argument){task->a, void_type(task->type)}, 1},
                  NO_RESULT);
    else
        release_host_memory(state, api_delete(task->number), task->a, task->type);
}

static bool is_deleting(const State *state, const Type *type)
{
    for (const TaskList *list = top(state)->tasks; list; list = list->next)
        if (list->task.run == free_task && list->task.type == type)
            return true;
    return false;
}

void delete_object(State *state, Value pointer, const Type *type, bool array)
{
    // An unknown list or tree has no end to find.
    bool endless = is_symbolic(state->analysis, pointer) && is_deleting(state, type);
    if (truth_of(state, pointer) == TRUTH_FALSE || !has_atom(pointer) || endless)
        return;
    Value mark = mark_at(state, pointer);
    if (type_has(type, IR_TYPE_POLYMORPHIC) && value_type(state->analysis, mark)) {
        type = value_type(state->analysis, mark);
        pointer = plus(pointer, -mark.number);
    }
    int64_t extent = extent_of(state, pointer.base);
    Value count = extent >= 0 && size_of(type) > 0 ? number(extent / size_of(type)) : UNKNOWN;
    destroy_elements(state, pointer, type, array ? count : number(1));
    plan(state, (Task){free_task, .a = pointer, .type = type, .number = array});
}
