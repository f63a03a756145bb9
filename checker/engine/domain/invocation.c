#include "engine/domain/invocation.h"

#include "engine/domain/arithmetic.h"
#include "engine/domain/erasure.h"
#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"

Arguments arguments_of(State *state, const IrInstr *instr)
{
    Analysis *analysis = state->analysis;
    const Unit *unit = top(state)->context->function->unit;
    analysis->arguments.count = 0;
    for (size_t i = 0; i < instr->args.count; i++) {
        const IrArg *arg = instr_arg(unit, instr, i);
        Argument argument = {reg(state, arg->reg), &unit->types[arg->type]};
        // A type lost to a parse error leaves no telling whether this is the value or its address.
        if (type_is(argument.type, IR_TYPE_OTHER) && is_atom(analysis, argument.value, ATOM_SLOT)) {
            erase_because(state, SILENCE_LOST_CODE, NULL);
            havoc(state, argument.value);
            argument.value = UNKNOWN;
        }
        VEC_PUSH(analysis->arguments, argument);
    }
    return (Arguments){analysis->arguments.items, analysis->arguments.count};
}

const char *argument_text(const State *state, const Invocation *call, size_t index)
{
    if (!call->instr || (call->instr->op == IR_LAUNCH && index-- == 0))
        return NULL;
    const Unit *unit = top(state)->context->function->unit;
    return ir_string(unit->ir, instr_arg(unit, call->instr, index)->text);
}

void give_unknown(State *state, const Invocation *call)
{
    const Type *type = call->result_type;
    if (is_aggregate(type))
        store(state, call->result.address, size_of(type), UNKNOWN);
    bool has_value =
        !is_aggregate(type) && !type_is(type, IR_TYPE_VOID) && !type_is(type, IR_TYPE_FLOAT);
    Value value = has_value ? fresh_symbol(state->analysis, range_of_type(type)) : UNKNOWN;
    note_unknown(state->analysis, value,
                 (Unknown){UNKNOWN_RESULT, place_here(state),
                           .name = call->callee ? call->callee->name : NULL});
    set_result(state, call->result.reg, value);
}
