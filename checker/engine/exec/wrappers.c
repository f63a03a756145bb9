#include "engine/exec/wrappers.h"

#include "engine/cuda/api.h"
#include "engine/domain/memory.h"
#include "engine/exec/threads.h"
#include "engine/triage/agreement.h"
#include "link/types.h"

enum { ROW_ARGS = 4 };

static Argument argument_at(const Invocation *call, int index)
{
    bool given = index >= 0 && (size_t)index < call->args.count;
    return given ? call->args.items[index] : (Argument){UNKNOWN, void_type(call->result_type)};
}

// Makes the row's call with one known argument. It is taken to succeed.
static void call_row(State *state, const Invocation *call, const ApiFunction *row, int index,
                     Value value)
{
    Argument args[ROW_ARGS];
    for (int i = 0; i < ROW_ARGS; i++)
        args[i] = (Argument){i == index ? value : UNKNOWN, void_type(call->result_type)};
    Invocation inner = {
        call->callee, {args, ROW_ARGS}, NO_RESULT, void_type(call->result_type), .instr = NULL};
    if (index == API_RESULT)
        inner.result = call->result;
    call_api(state, row, &inner);
}

static void allocate_like(State *state, const Invocation *call, const ApiFunction *row)
{
    int out = api_product(row).arg;
    if (call->callee->wrapper->arg != API_RESULT) {
        call_row(state, call, row, out, argument_at(call, call->callee->wrapper->arg).value);
        give_unknown(state, call);
        return;
    }
    Value node = allocate(state, ATOM_UNKNOWN, WORD);
    call_row(state, call, row, out, node);
    if (out != API_RESULT)
        set_result(state, call->result.reg, load_word(state, node));
}

static bool is_given_failure(const Invocation *call)
{
    for (size_t i = 0; i < call->args.count; i++)
        if (is_number(call->args.items[i].value) &&
            (call->args.items[i].value.index & SPELLED_FAILURE))
            return true;
    return false;
}

bool call_wrapper(State *state, const Invocation *call)
{
    const Wrapper *wrapper = call->callee->wrapper;
    const ApiFunction *row = wrapper->like ? api_find(wrapper->like) : NULL;
    if (wrapper->kind == WRAPPER_LIKE)
        return false;
    if (wrapper->kind == WRAPPER_ALLOCATES && row) {
        allocate_like(state, call, row);
        return true;
    }
    if (wrapper->kind == WRAPPER_NEVER_RETURNS ||
        (wrapper->kind == WRAPPER_CHECKS_STATUS && is_given_failure(call)))
        end_path(state, ENDING_ABORT);
    else if (wrapper->kind == WRAPPER_RELEASES && row)
        call_row(state, call, row, 0, argument_at(call, wrapper->arg).value);
    else if (wrapper->kind == WRAPPER_STARTS_THREAD)
        start_thread(state, argument_at(call, wrapper->arg),
                     arguments_from(call->args, (size_t)wrapper->arg + 1), UNKNOWN);
    give_unknown(state, call);
    return true;
}
