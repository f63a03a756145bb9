// Arguments whose type rules out the call, whoever made them.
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

//     float *data;
//     cudaMalloc((void **)data, size);
void check_output_type(Review *review, const Function *function, int32_t at)
{
    const Unit *unit = function->unit;
    const IrInstr *call = &function->instrs[at];
    const ApiFunction *row = cuda_row(unit, call);
    ApiProduct product = row ? api_product(row) : (ApiProduct){.size_arg = API_NO_ARG};
    if (product.size_arg < 0 || product.arg < 0 || (uint32_t)product.arg >= call->args.count)
        return;
    const IrArg *output = instr_arg(unit, call, (size_t)product.arg);
    int32_t source = flow_producer(function, at, output->reg);
    if (source == NO_INSTR || function->instrs[source].op != IR_LOAD)
        return;
    const Type *pointee = unit->types[function->instrs[source].type].element;
    if (!type_is(pointee, IR_TYPE_FLOAT) &&
        !(type_is(pointee, IR_TYPE_INTEGER) && size_of(pointee) > 1 && size_of(pointee) < WORD))
        return;
    Finding finding = review_finding(review, RULE_NULL_DEVICE_POINTER, function, call);
    finding.static_only = true;
    finding.level = LEVEL_WARNING;
    finding.message =
        arena_format(&review->arena,
                     "'%s' points to numbers, and %s writes an address through it, so the pointer "
                     "itself is never set",
                     ir_string(unit->ir, output->text), review_callee_name(review, unit, call));
    finding.help = "pass the pointer's address, with &";
    findings_add(review->findings, &finding);
}
