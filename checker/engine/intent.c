#include "engine/intent.h"

static bool clears_error(const Unit *unit, const IrInstr *instr)
{
    const ApiFunction *row = program_call_api(unit, instr);
    return row && api_has(row, API_READS_ERROR) && (instr->flags & (IR_DROPPED | IR_VOIDED));
}

bool intent_expects(const Function *function, const IrInstr *call, int status)
{
    const Unit *unit = function->unit;
    Library library = api_status_library(unit->types[call->type].name);
    for (const IrInstr *at = call; at < function->instrs + function->ir->instrs.count; at++) {
        if (at->op == IR_CONST && at->number == status && library &&
            api_constant_library(ir_string(unit->ir, at->text)) == library)
            return true;
        if (library == LIBRARY_RUNTIME && clears_error(unit, at))
            return true;
        // Once the program makes something new, it has moved on.
        const ApiFunction *row = program_call_api(unit, at);
        if (at > call && row && api_product(row).kind != RESOURCE_UNKNOWN)
            break;
    }
    return false;
}

bool intent_keeps_output(const Function *function, const IrInstr *call)
{
    if (!call->args.count)
        return false;
    IrReg reg = instr_arg(function->unit, call, 0)->reg;
    const IrInstr *source = call;
    while (source > function->instrs && ((--source)->dst != reg || source->op == IR_CAST))
        reg = source->dst == reg ? source->a : reg;
    if (source->op != IR_SLOT)
        return source->op != IR_CONST;
    for (const IrInstr *at = call; at + 1 < function->instrs + function->ir->instrs.count; at++)
        if (at->op == IR_SLOT && at->number == source->number && at[1].op == IR_LOAD)
            return true;
    return false;
}
