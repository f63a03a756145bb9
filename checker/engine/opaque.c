#include "engine/opaque.h"

#include "engine/escape.h"
#include "engine/globals.h"
#include "engine/memory.h"
#include "engine/types.h"

enum { MAX_REACHED_GLOBALS = 256, MAX_REACHED_FUNCTIONS = 4096 };

// The globals that a function and its callees touch.
typedef struct Reach {
    bool everything;
    const Symbol **written, **followed;
    size_t written_count, followed_count;
} Reach;

typedef struct Extent {
    int64_t begin, end;
} Extent;

static const IrMember *part_at(const Type *record, int64_t offset)
{
    const IrMember *found = NULL;
    for (size_t i = 0; i < record->ir->members.count; i++) {
        const IrMember *member = type_member(record, i);
        if (member->kind <= IR_MEMBER_FIELD && member->offset <= offset &&
            offset - member->offset < size_of(member_type(record, member)))
            found = member;
    }
    return found;
}

// The bytes of a `type` that can be reached through a pointer to a `pointee` at an offset in it:
// the whole of an object that it is a base of, and the rest of an array that it is an element of.
static Extent extent_around(const Type *type, int64_t offset, const Type *pointee)
{
    Extent whole = {0, size_of(type)};
    int64_t base_offset = 0;
    if (type_is(type, IR_TYPE_ARRAY) && size_of(type->element) > 0) {
        int64_t size = size_of(type->element), start = offset - offset % size;
        Extent inner = extent_around(type->element, offset % size, pointee);
        return (Extent){start + inner.begin,
                        inner.end - inner.begin == size ? whole.end : start + inner.end};
    }
    bool is_it = type_derives_from(type, pointee, &base_offset)
                     ? base_offset == offset
                     : offset == 0 && size_of(pointee) <= 1;
    const IrMember *part = is_it || type_has(type, IR_TYPE_UNION) ? NULL : part_at(type, offset);
    if (!part)
        return whole;
    Extent inner = extent_around(member_type(type, part), offset - part->offset, pointee);
    return (Extent){part->offset + inner.begin, part->offset + inner.end};
}

// What a callee can touch through a pointer or reference. False if the object's type is not known.
static bool find_extent(const State *state, Argument arg, const Type *pointee, Extent *extent)
{
    const Atom *atom = atom_of(state->analysis, arg.value.base);
    const Type *type =
        atom->kind == ATOM_HEAP ? atom->block_type : variable_type(state->analysis, arg.value.base);
    int64_t offset = arg.value.number;
    bool is_single = type_has(pointee, IR_TYPE_LIBRARY) ||
                     (!type_is(arg.type, IR_TYPE_POINTER) && !type_is(pointee, IR_TYPE_RECORD));
    bool is_own = is_aggregate(arg.type) || is_symbolic(state->analysis, arg.value);
    *extent = (Extent){offset, offset + TO_END};
    if ((is_single || (is_own && offset > 0)) && size_of(pointee) > 0)
        extent->end = offset + size_of(pointee);
    else if (type && !arg.value.index && offset >= 0 && offset < size_of(type))
        *extent = extent_around(type, offset, pointee);
    return extent->end - extent->begin < TO_END;
}

// How far a callee's hold on its arguments goes.
typedef enum Hold {
    HOLD_FILLS, // it writes data or a result, as CUDA does
    HOLD_USES,  // it may do anything with them during the call
    HOLD_KEEPS, // and after it
} Hold;

static void keep_argument(State *state, Argument arg, bool is_data)
{
    bool is_variable = variable_type(state->analysis, arg.value.base);
    if (is_data || !is_variable)
        disown(state, arg.value);
    // As an option parser does, it may write there during a later call.
    if (is_data && !type_has(arg.type, IR_TYPE_TO_CONST) && has_object(state, arg.value.base))
        object_edit(state, arg.value.base)->flags |= OBJECT_ESCAPED;
}

static void pass_argument(State *state, Argument arg, Hold hold)
{
    bool indirect = type_is(arg.type, IR_TYPE_POINTER) || type_is(arg.type, IR_TYPE_REFERENCE);
    const Type *pointee = indirect ? arg.type->element : arg.type;
    bool is_const = type_has(arg.type, IR_TYPE_TO_CONST), untyped = type_is(pointee, IR_TYPE_VOID);
    if (!has_atom(arg.value) || arg.value.number <= -TO_END || arg.value.number >= TO_END)
        return;
    if (value_function(state->analysis, arg.value) || (!indirect && !is_aggregate(arg.type)) ||
        (untyped && !is_const && hold == HOLD_KEEPS)) {
        if (hold == HOLD_KEEPS || value_function(state->analysis, arg.value))
            lose(state, indirect || is_address(state->analysis, arg.value) ? arg.value : UNKNOWN);
        return;
    }
    bool is_data = !is_aggregate(pointee) && !type_is(pointee, IR_TYPE_POINTER) &&
                   (!untyped || hold == HOLD_FILLS);
    Extent extent;
    bool bounded = find_extent(state, arg, pointee, &extent);
    Value start = {arg.value.base, arg.value.index, extent.begin};
    if (is_const && !is_data)
        expose_range(state, start, extent.end - extent.begin);
    else if (!is_const && is_data && (!bounded || untyped))
        overwrite_data(state, arg.value);
    else if (!is_const)
        forget_range(state, start, extent.end - extent.begin);
    if (hold == HOLD_KEEPS)
        keep_argument(state, arg, is_data && type_is(arg.type, IR_TYPE_POINTER));
}

void overwrite_through(State *state, Argument arg)
{
    if (!type_has(arg.type, IR_TYPE_TO_CONST) && !value_function(state->analysis, arg.value))
        pass_argument(state, arg, HOLD_FILLS);
}

static void add_reached(Symbols *reached, const Symbols *more, Map *seen, uint32_t tag)
{
    VEC_EACH(symbol, *more) {
        const uint32_t key[] = {tag, (*symbol)->index};
        if ((*map_slot(seen, key, sizeof key))++ == 0)
            VEC_PUSH(*reached, *symbol);
    }
}

static Reach *find_reach(Workshop *workshop, const Function *function)
{
    Reach *reach = ARENA_NEW(&workshop->arena, Reach, 1);
    Symbols written = {0}, followed = {0};
    VEC(const Function *) work = {0};
    Map seen = {0};
    VEC_PUSH(work, function);
    for (size_t i = 0; i < work.count && !reach->everything; i++) {
        const Function *next = work.items[i];
        add_reached(&written, &next->writes, &seen, 0);
        add_reached(&followed, &next->follows, &seen, 1);
        VEC_EACH(callee, next->callees)
            if ((*map_slot(&seen, &(*callee)->index, sizeof(uint32_t)))++ == 0)
                VEC_PUSH(work, *callee);
        reach->everything = written.count + followed.count > MAX_REACHED_GLOBALS ||
                            work.count > MAX_REACHED_FUNCTIONS;
    }
    reach->written = arena_copy(&workshop->arena, written.items, written.count * sizeof(Symbol *));
    reach->followed =
        arena_copy(&workshop->arena, followed.items, followed.count * sizeof(Symbol *));
    reach->written_count = written.count;
    reach->followed_count = followed.count;
    VEC_FREE(written);
    VEC_FREE(followed);
    VEC_FREE(work);
    map_free(&seen);
    return reach;
}

static const Reach *reach_of(const State *state, const Function *function)
{
    Workshop *workshop = state->analysis->workshop;
    void **known = map_pointer_slot(&workshop->reach, &function->index, sizeof function->index);
    if (!*known)
        *known = find_reach(workshop, function);
    return *known;
}

static void run_unseen_code(State *state, LostGlobals lost)
{
    model_unseen_code(cuda_edit(state), current_thread(state));
    lose_globals(state, state->callbacks_escaped ? LOST_ALL : lost);
}

static void skip_body(State *state, const Function *function)
{
    const Reach *reach = reach_of(state, function);
    lose_globals(state, reach->everything ? LOST_ALL : LOST_NONE);
    for (size_t i = 0; !reach->everything && i < reach->followed_count; i++)
        expose_range(state, global_address(state, reach->followed[i]), TO_END);
    for (size_t i = 0; !reach->everything && i < reach->written_count; i++)
        forget_range(state, global_address(state, reach->written[i]), TO_END);
    if (function->reaches_cuda || function->calls_unseen)
        run_unseen_code(state, LOST_NONE);
}

// Code that is handed a function or a functor may call it.
static void skip_callable(State *state, Argument arg)
{
    const Type *type = without_reference(arg.type);
    Value pointer = arg.value;
    if (type_is(arg.type, IR_TYPE_REFERENCE) && type_is(type, IR_TYPE_POINTER) && has_atom(pointer))
        pointer = object_read(object_of(state, pointer.base), pointer.index, pointer.number, WORD);
    const Symbol *callee = value_function(state->analysis, pointer);
    if (!callee && type_is(type, IR_TYPE_RECORD))
        callee = special_member(type, IR_MEMBER_CALL_OPERATOR);
    if (callee && callee->body)
        skip_body(state, callee->body);
    else if (callee ? callee->api != NULL : type_named(type, "std::function"))
        run_unseen_code(state, LOST_NONE);
}

static void pass_arguments(State *state, Arguments args, bool may_keep)
{
    for (size_t i = 0; i < args.count; i++) {
        skip_callable(state, args.items[i]);
        pass_argument(state, args.items[i], may_keep ? HOLD_KEEPS : HOLD_USES);
    }
}

void call_harmless(State *state, const Symbol *callee, Arguments args)
{
    // The C library keeps few of its arguments; containers and the like keep them all.
    bool may_keep = strstr(callee->name, "::") || strstr(callee->name, "Value") ||
                    strstr(callee->name, "specific") || strstr(callee->name, "tss_");
    for (size_t i = 0; i < args.count; i++)
        may_keep = may_keep || value_function(state->analysis, args.items[i].value);
    pass_arguments(state, args, may_keep);
}

void pass_to_library(State *state, Arguments args)
{
    pass_arguments(state, args, true);
}

void call_unseen(State *state, Arguments args)
{
    pass_arguments(state, args, true);
    run_unseen_code(state, LOST_EXTERNAL);
}

void call_skipped(State *state, const Function *callee, Arguments args)
{
    pass_arguments(state, args, true);
    skip_body(state, callee);
}

bool touches_tracked_global(State *state, const Function *function)
{
    const Reach *reach = reach_of(state, function);
    for (size_t i = 0; !reach->everything && i < reach->written_count + reach->followed_count;
         i++) {
        const Symbol *global = i < reach->written_count ? reach->written[i]
                                                        : reach->followed[i - reach->written_count];
        if (leads_to_tracked(state, global_address(state, global), 3))
            return true;
    }
    return false;
}
