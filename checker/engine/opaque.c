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

// How much of an object a callee can touch through a pointer or reference to part of it.
static int64_t reach_through(const State *state, Argument arg, const Type *pointee)
{
    int64_t size = size_of(pointee);
    bool is_pointer = type_is(arg.type, IR_TYPE_POINTER);
    if (size <= 0 || type_has(pointee, IR_TYPE_POLYMORPHIC))
        return TO_END;
    if (!is_pointer || type_has(pointee, IR_TYPE_LIBRARY))
        return size;
    // A pointer to the start of a block that could be an array of them may be just that.
    int64_t extent = extent_of(state, arg.value.base);
    bool may_be_array = extent == SIZE_UNKNOWN ? is_address(state->analysis, arg.value)
                                               : arg.value.number == 0 && extent % size == 0;
    return may_be_array && arg.value.number == 0 ? TO_END : size;
}

// Whether the address is in an array of scalars rather than a struct.
static bool is_buffer(const State *state, Value address)
{
    const Type *type = variable_type(state->analysis, address.base);
    return type && type_is(type, IR_TYPE_ARRAY) && !type_is(type->element, IR_TYPE_RECORD);
}

static void pass_argument(State *state, Argument arg, bool may_keep)
{
    bool indirect = type_is(arg.type, IR_TYPE_POINTER) || type_is(arg.type, IR_TYPE_REFERENCE);
    if (!has_atom(arg.value))
        return;
    if (!indirect && !is_aggregate(arg.type)) {
        if (may_keep && is_address(state->analysis, arg.value))
            lose(state, arg.value);
        return;
    }
    const Type *pointee = indirect ? arg.type->element : arg.type;
    bool is_data = type_is(arg.type, IR_TYPE_POINTER) && !is_aggregate(pointee) &&
                   !type_is(pointee, IR_TYPE_POINTER);
    bool opaque = is_data && type_is(pointee, IR_TYPE_VOID);
    if (type_has(arg.type, IR_TYPE_TO_CONST)) {
        if (!is_data || (opaque && may_keep))
            expose_range(state, arg.value, reach_through(state, arg, pointee));
    } else if (is_data && size_of(pointee) > 1 && arg.value.number > 0 &&
               !is_buffer(state, arg.value)) {
        forget_range(state, arg.value, size_of(pointee));
    } else if (is_data && !(opaque && may_keep)) {
        overwrite_data(state, arg.value);
    } else {
        forget_range(state, arg.value, reach_through(state, arg, pointee));
    }
    bool keeps_whole = opaque && !type_has(arg.type, IR_TYPE_TO_CONST);
    if (value_function(state->analysis, arg.value) || (may_keep && keeps_whole))
        lose(state, arg.value);
    else if (may_keep && (is_data || is_atom(state->analysis, arg.value, ATOM_RESOURCE) ||
                          is_atom(state->analysis, arg.value, ATOM_HEAP)))
        disown(state, arg.value);
}

void overwrite_through(State *state, Argument arg)
{
    if (!type_has(arg.type, IR_TYPE_TO_CONST) && !value_function(state->analysis, arg.value))
        pass_argument(state, arg, false);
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
    lose_globals(state, state->callbacks_escaped ? LOST_ALL : lost, true);
}

static void skip_body(State *state, const Function *function)
{
    const Reach *reach = reach_of(state, function);
    if (reach->everything)
        lose_globals(state, LOST_ALL, false);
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
        pass_argument(state, args.items[i], may_keep);
    }
}

void call_harmless(State *state, const Symbol *callee, Arguments args)
{
    // The C library keeps few of its arguments; containers and the like keep them all.
    bool may_keep = strstr(callee->name, "::") || strstr(callee->name, "Value") ||
                    strstr(callee->name, "specific") || strstr(callee->name, "tss_");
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
