#include "lint/review.h"

#include <string.h>

Finding review_finding(Review *review, RuleId rule, const Function *function, const IrInstr *instr)
{
    const Unit *unit = function->unit;
    IrPlaceId macro = unit->ir->places.items[instr->place].macro;
    bool call = instr->op == IR_CALL || instr->op == IR_LAUNCH;
    Finding finding = {
        .rule = rule,
        .level = LEVEL_WARNING,
        .location = program_location(unit, instr->place),
        .function = function->symbol->name,
        .code = call ? ir_string(unit->ir, instr->text) : "",
        .static_only = rule_info(rule)->traits & RULE_STATIC_ONLY,
    };
    if (!macro || (call && !macro_holds_call(review, unit, instr)))
        return finding;
    Step *use = ARENA_NEW(&review->arena, Step, 1);
    *use = (Step){finding.location, "the macro is used here"};
    finding.location = program_location(unit, macro);
    finding.function = "";
    finding.code = instr->op == IR_CALL ? review_callee_name(review, unit, instr) : "";
    finding.trace = use;
    finding.trace_count = 1;
    return finding;
}

const char *review_callee_name(Review *review, const Unit *unit, const IrInstr *call)
{
    const Symbol *callee = direct_callee(unit, call);
    const char *name = callee ? callee->name : ir_string(unit->ir, call->via);
    const char *version = strstr(name, "_v");
    if (!version || !cuda_row(unit, call) || version[2] < '2' || version[2] > '9')
        return name;
    return arena_format(&review->arena, "%.*s", (int)(version - name), name);
}

static bool is_given_status(const Unit *unit, const IrInstr *call)
{
    for (size_t i = 0; i < call->args.count; i++)
        if (status_library(unit, instr_arg(unit, call, i)->type))
            return true;
    return false;
}

static bool keeps_status(const Function *function, int32_t at)
{
    const IrInstr *instr = &function->instrs[at];
    return instr->op == IR_STORE && status_library(function->unit, instr->type) &&
           flow_slot(function, at) == NO_SLOT;
}

// A function that stops, throws, logs or records a failure has dealt with it, whatever it returns.
static bool passes_status_on(Review *review, const Function *function)
{
    const Unit *unit = function->unit;
    bool gets = false, returns = false;
    for (int32_t at = 0; at < flow_length(function); at++) {
        const IrInstr *instr = &function->instrs[at];
        int32_t next[2];
        if (instr->op == IR_RETURN) {
            int32_t value = flow_producer(function, at, instr->a);
            returns |= value != NO_INSTR && function->instrs[value].op != IR_CONST;
        } else if (instr->op == IR_THROW || instr->op == IR_GAP || keeps_status(function, at)) {
            return false;
        } else if (instr->op == IR_CALL) {
            if (is_given_status(unit, instr) || !flow_successors(function, at, next))
                return false;
            gets = gets || review_gives_status(review, unit, instr);
        }
    }
    return gets && returns;
}

bool review_gives_status(Review *review, const Unit *unit, const IrInstr *call)
{
    if (call->op != IR_CALL || !status_library(unit, call->type))
        return false;
    const ApiFunction *row = cuda_row(unit, call);
    if (row)
        return !api_has(row, API_NAMES_STATUS);
    const Symbol *callee = direct_callee(unit, call);
    if (!callee || !callee->body || is_given_status(unit, call))
        return false;
    Digest *digest = &review->digests[callee->body->index];
    if (digest->passes_status == UNTRIED) {
        digest->passes_status = TRIED_NO;
        digest->passes_status = passes_status_on(review, callee->body) ? TRIED_YES : TRIED_NO;
    }
    return digest->passes_status == TRIED_YES;
}
