// A failure that the program expects and gets over, but leaves in the last error:
//
//     if (cudaMalloc(&p, n) == cudaErrorMemoryAllocation) { empty_cache(); cudaMalloc(&p, n); }
//
// The next check of the last error, in this program or in a library's user, blames a launch for it.
#include "lint/deviations.h"

#include "lint/flow.h"

static bool may_clear_error(const Function *function, int depth);

static bool call_may_clear_error(const Function *function, const IrInstr *instr, int depth)
{
    const ApiFunction *row = program_call_api(function->unit, instr);
    const Function *callee = program_call_body(function->unit, instr);
    return instr->op == IR_GAP ||
           (row && api_has(row, API_READS_ERROR) && !api_has(row, API_NO_EFFECT)) ||
           (callee && callee->reaches_cuda && depth && may_clear_error(callee, depth - 1));
}

static bool may_clear_error(const Function *function, int depth)
{
    for (int32_t at = 0; at < flow_length(function); at++)
        if (call_may_clear_error(function, &function->instrs[at], depth))
            return true;
    return false;
}

// The status that the code names before its next CUDA call, other than success; or null.
static const IrInstr *named_status(const Function *function, int32_t at)
{
    while (++at < flow_length(function)) {
        const IrInstr *instr = &function->instrs[at];
        const ApiFunction *row = cuda_row(function->unit, instr);
        if (row && !api_has(row, API_NO_EFFECT))
            break;
        if (instr->op == IR_CONST && instr->number && instr->text &&
            api_constant_library(ir_string(function->unit->ir, instr->text)) == LIBRARY_RUNTIME)
            return instr;
    }
    return NULL;
}

static bool is_tried_again(const Function *function, int32_t at)
{
    const IrInstr *call = &function->instrs[at];
    const IrString output = instr_arg(function->unit, call, 0)->text;
    for (int32_t later = at + 1; later < flow_length(function); later++) {
        const IrInstr *other = &function->instrs[later];
        if (cuda_row(function->unit, other) == cuda_row(function->unit, call) &&
            instr_arg(function->unit, other, 0)->text == output &&
            flow_leads_to(function, at, later))
            return true;
    }
    return false;
}

void check_tolerated(Deviations *work, const Function *function, uint32_t at)
{
    const ApiFunction *row = cuda_row(function->unit, &function->instrs[at]);
    if (!row || api_library(row) != LIBRARY_RUNTIME || !function->instrs[at].args.count ||
        (work->beliefs->beside_main[function->index] && !work->beliefs->checks_last_error))
        return;
    const IrInstr *status = named_status(function, (int32_t)at);
    if (!status || may_clear_error(function, 2))
        return;
    bool is_retried = api_product(row).size_arg >= 0 && is_tried_again(function, (int32_t)at);
    if (!is_retried && !api_is_already_so((int)status->number))
        return;
    deviation_step(work, function, (uint32_t)(status - function->instrs),
                   "the failure is expected here");
    deviation_report(work, RULE_STALE_LAST_ERROR, (EffectSite){function, &(Effect){.at = at}},
                     WORDS(work,
                           "a failure of %s is handled, but stays in the last error, where the "
                           "next check finds it",
                           api_name(row)),
                     "clear it with a bare cudaGetLastError() where the failure is handled");
}
