// A handle whose type rules out the call that releases it, whoever made it.
#include "lint/review.h"

#include "link/types.h"
#include "rules/knowledge.h"

void check_released_type(Review *review, const Function *function, int32_t at)
{
    const Unit *unit = function->unit;
    const IrInstr *call = &function->instrs[at];
    const ApiFunction *row = program_call_api(unit, call);
    int arg = row ? api_released_arg(row) : API_NO_ARG;
    if (arg < 0 || (uint32_t)arg >= call->args.count)
        return;
    // Casts between pointers leave no instruction, so this is the type before any.
    const IrArg *released = instr_arg(unit, call, (size_t)arg);
    int32_t source = flow_producer(function, at, released->reg);
    bool is_typed = source != NO_INSTR && (function->instrs[source].op == IR_LOAD ||
                                           function->instrs[source].op == IR_CALL);
    ResourceKind kind =
        is_typed ? type_handle_kind(&unit->types[function->instrs[source].type]) : RESOURCE_UNKNOWN;
    if (api_can_release(row, kind) || type_handle_kind(&unit->types[released->type]) == kind)
        return;
    Finding finding = review_finding(review, RULE_MISMATCHED_FREE, function, call);
    finding.static_only = true;
    finding.message =
        arena_format(&review->arena, "'%s' is by its type a handle (%s) that %s cannot release",
                     ir_string(unit->ir, released->text), resource_noun(kind),
                     review_callee_name(review, unit, call));
    findings_add(review->findings, &finding);
}
