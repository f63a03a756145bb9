#include "engine/callers/play.h"

#include "engine/callers/start.h"
#include "engine/cuda/leaks.h"
#include "engine/domain/arithmetic.h"
#include "engine/domain/memory.h"
#include "engine/exec/calls.h"
#include "engine/exec/globals.h"
#include "engine/exec/lifecycle.h"
#include "engine/exec/process.h"
#include "engine/triage/deferred.h"

// `a` is the address of a word that holds the object's or the handle's.
static Value subject_of(State *state, const Task *task)
{
    return has_atom(task->a) ? load_word(state, task->a) : UNKNOWN;
}

static bool points_to(const Type *pointer, const Type *record)
{
    return record && !is_aggregate(pointer) && type_derives_from(record, pointer->element, NULL);
}

static void call_task(State *state, const Task *task)
{
    const Function *function = task->symbol->body;
    const Type *record = state->analysis->scenario->type;
    VEC(Argument) args = {0};
    bool given = false;
    for (size_t i = 0; i < function->ir->param_count; i++) {
        Argument arg = unknown_parameter(state->analysis, function, i);
        if (!given && points_to(arg.type, record)) {
            arg.value = subject_of(state, task);
            given = true;
        }
        VEC_PUSH(args, arg);
    }
    enter_function(state, function, (Arguments){args.items, args.count},
                   (Result){0, fresh_symbol(state->analysis, (Range){1, INT64_MAX})});
    VEC_FREE(args);
}

// A caller does not go on with a null handle, or after a failure.
static void take_result_task(State *state, const Task *task)
{
    const Type *type = symbol_type(task->symbol);
    Value result = top(state)->returned;
    bool is_handle = state->analysis->scenario->kind == SCENARIO_HANDLE &&
                     points_to(type, state->analysis->scenario->type);
    if (is_handle)
        store_word(state, task->a, result);
    else if (is_address(state->analysis, result))
        plan_store(state, plus(task->a, WORD * (1 + task->number)), WORD,
                   result); // it is the caller's now
    bool is_status = type_is(type, IR_TYPE_INTEGER) && !type_has(type, IR_TYPE_BOOL);
    bool failed =
        is_number(result) &&
        (is_status ? result.number < 0 || (*type->name && result.number) : !result.number);
    if (failed && (is_handle || type_is(type, IR_TYPE_INTEGER)) &&
        task->number + 1 < (int64_t)state->analysis->scenario->call_count)
        end_path(state, ENDING_DROPPED);
}

static void plan_calls(State *state, Value variable)
{
    const Scenario *scenario = state->analysis->scenario;
    for (size_t i = 0; i < scenario->call_count; i++) {
        plan(state, (Task){call_task, .a = variable, .symbol = scenario->calls[i]->symbol});
        plan(state, (Task){take_result_task, .a = variable, .symbol = scenario->calls[i]->symbol,
                           .number = (int64_t)i});
    }
}

static void move_task(State *state, const Task *task)
{
    Value second = allocate_object(state, task->type);
    copy_object(state, second, task->a, task->type, IR_MOVES);
    destroy(state, task->a, task->type);
    destroy(state, second, task->type);
}

// `a` is what the caller keeps: the results of the calls.
static void forget_object_task(State *state, const Task *task)
{
    store_word(state, task->a, number(0));
    search_for_leaks(state, task->a, 0);
}

static void plan_object(State *state, const Scenario *scenario, Value variable)
{
    Value object = allocate_object(state, scenario->type);
    store_word(state, variable, object);
    if (!scenario->call_count || !(scenario->calls[0]->symbol->ir->flags & IR_SYMBOL_CONSTRUCTOR))
        construct_memberwise(state, object, scenario->type);
    plan_calls(state, variable);
    plan(state, scenario->kind == SCENARIO_MOVE
                    ? (Task){move_task, .a = object, .type = scenario->type}
                    : destruction(object, scenario->type));
    plan(state, (Task){forget_object_task, .a = variable});
}

static void exit_task(State *state, const Task *task)
{
    (void)task;
    exit_process(state, number(0));
}

State *begin_scenario(Analysis *analysis)
{
    const Scenario *scenario = analysis->scenario;
    analysis->is_process = scenario->kind == SCENARIO_EXIT;
    State *state = state_new(analysis, analysis->is_process ? START_PROCESS : START_UNKNOWN);
    Value variable = allocate(state, ATOM_NONE, SIZE_UNKNOWN);
    if (scenario->kind == SCENARIO_HANDLE)
        store_word(state, variable, fresh_symbol(analysis, (Range){1, INT64_MAX}));
    if (scenario->global) {
        store_word(state, variable, global_address(state, scenario->global));
        initialize_global(state, scenario->global);
    }
    if (scenario->kind <= SCENARIO_MOVE)
        plan_object(state, scenario, variable);
    else
        plan_calls(state, variable);
    plan(state, (Task){analysis->is_process ? exit_task : end_path_task, .a = variable});
    return state;
}
