#include "beliefs/intent.h"

enum { CALLEE_DEPTH = 2 }; // how far to look for a function's pushes and pops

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

static bool calls_row_with(const Function *function, ApiTrait trait, int depth)
{
    for (size_t i = 0; function->reaches_cuda && i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        if (instr->op != IR_CALL)
            continue;
        const ApiFunction *row = program_call_api(function->unit, instr);
        const Function *callee = function->unit->symbols[instr->number]->body;
        // Destroying a context on an error path does not show that pushing it is not the job.
        if (row ? api_has(row, trait) && !api_has(row, API_RELEASES)
                : callee && depth > 1 && calls_row_with(callee, trait, depth - 1) &&
                      !calls_row_with(callee, trait == API_POPS ? API_PUSHES : API_POPS, 1))
            return true;
    }
    return false;
}

static bool mentions_unloading(const Function *function, int depth)
{
    for (size_t i = 0; i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        if (instr->op == IR_CONST && instr->text &&
            api_is_unloading_status(ir_string(function->unit->ir, instr->text)))
            return true;
    }
    VEC_EACH(callee, function->callees)
        if (depth > 1 && mentions_unloading(*callee, depth - 1))
            return true;
    return false;
}

Intent intent_of(const Function *function)
{
    return (Intent){
        .pushes_and_pops = calls_row_with(function, API_POPS, CALLEE_DEPTH) &&
                           calls_row_with(function, API_PUSHES, CALLEE_DEPTH),
        .knows_unloading = function->reaches_cuda && mentions_unloading(function, CALLEE_DEPTH),
    };
}
