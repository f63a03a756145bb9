#include "engine/cuda/trials.h"

#include "engine/domain/cfg.h"
#include "rules/api/statuses.h"

static bool gives_up(const Unit *unit, const IrInstr *instr)
{
    const Symbol *callee = instr->op == IR_CALL ? unit->symbols[instr->number] : NULL;
    return instr->op == IR_RETURN || instr->op == IR_THROW ||
           (callee && (callee->ir->flags & IR_SYMBOL_NORETURN));
}

static bool retries(const Function *function, const Loop *loop)
{
    bool tests_status = false;
    for (const IrInstr *at = &function->instrs[loop->head]; at < &function->instrs[loop->latch];
         at++) {
        if (gives_up(function->unit, at))
            return false;
        tests_status |=
            at->op == IR_CAST && api_status_library(function->unit->types[at->number].name);
    }
    return tests_status;
}

static bool names_refusal(const Function *function)
{
    for (const IrInstr *at = function->instrs; at < function->instrs + function->ir->instrs.count;
         at++)
        if (at->op == IR_CONST && at->number == INVALID_CONFIGURATION &&
            api_constant_library(ir_string(function->unit->ir, at->text)) == LIBRARY_RUNTIME)
            return true;
    return false;
}

bool launch_is_trial(const State *state)
{
    VEC_EACH(frame, state->frames) {
        const CallContext *context = (*frame)->context;
        if (!context->function)
            continue;
        for (const Loop *loop = context->cfg->loops;
             loop < context->cfg->loops + context->cfg->loop_count; loop++)
            if (loop->head < (*frame)->pc && (*frame)->pc <= loop->latch &&
                retries(context->function, loop))
                return true;
    }
    return top(state)->context->function && names_refusal(top(state)->context->function);
}
