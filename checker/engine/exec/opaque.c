#include "engine/exec/opaque.h"

#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"
#include "engine/exec/globals.h"
#include "link/types.h"

enum { MAX_REACHED_GLOBALS = 256, MAX_REACHED_FUNCTIONS = 4096 };

// The globals that a function and its callees touch.
typedef struct Reach {
    bool everything;
    const Symbol **written, **followed;
    size_t written_count, followed_count;
} Reach;

static void add_reached(Symbols *reached, const Symbols *more, Map *seen, uint32_t tag)
{
    VEC_EACH(symbol, *more) {
        const uint32_t key[] = {tag, (*symbol)->index};
        if ((*map_slot(seen, key, sizeof key))++ == 0)
            VEC_PUSH(*reached, *symbol);
    }
}

static Reach *find_reach(Worker *worker, const Function *function)
{
    Reach *reach = ARENA_NEW(&worker->arena, Reach, 1);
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
    reach->written = arena_copy(&worker->arena, written.items, written.count * sizeof(Symbol *));
    reach->followed = arena_copy(&worker->arena, followed.items, followed.count * sizeof(Symbol *));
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
    Worker *worker = state->analysis->worker;
    void **known = map_pointer_slot(&worker->reach, &function->index, sizeof function->index);
    if (!*known)
        *known = find_reach(worker, function);
    return *known;
}

static void run_unseen_code(State *state, GlobalHavoc lost)
{
    havoc_cuda(state);
    havoc_globals(state, state->callbacks_escaped ? HAVOC_ALL : lost);
}

static void skip_body(State *state, const Function *function)
{
    const Reach *reach = reach_of(state, function);
    havoc_globals(state, reach->everything ? HAVOC_ALL : HAVOC_NONE);
    for (size_t i = 0; !reach->everything && i < reach->followed_count; i++)
        havoc_pointees(state, global_address(state, reach->followed[i]), TO_END);
    for (size_t i = 0; !reach->everything && i < reach->written_count; i++)
        havoc_range(state, global_address(state, reach->written[i]), TO_END);
    if (function->reaches_cuda || function->calls_unseen)
        run_unseen_code(state, HAVOC_NONE);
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
        run_unseen_code(state, HAVOC_NONE);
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
    run_unseen_code(state, HAVOC_EXTERNAL);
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
