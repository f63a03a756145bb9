// Flag constants that an expression loses. The value that reaches the call may be a valid one, so
// only the expression shows the fault.
#include "source/review.h"

static const IrInstr *operand(const Function *function, const IrInstr *user, IrReg reg)
{
    static const IrInstr nothing = {.op = IR_NOP};
    int32_t at = flow_producer(function, (int32_t)(user - function->instrs), reg);
    const IrInstr *made = at == NO_INSTR ? &nothing : &function->instrs[at];
    return made->op == IR_CAST ? operand(function, made, made->a) : made;
}

static bool is_flag(const Function *function, const IrInstr *instr)
{
    return instr->op == IR_CONST && instr->number &&
           api_flag_spelling(ir_string(function->unit->ir, instr->text));
}

static bool is_operation(const IrInstr *instr, IrOperator operation)
{
    return instr->op == IR_BINARY && instr->operator_ == operation;
}

// Whether it is `... | FLAG` or `FLAG | ...`, which is never zero.
static bool sets_flag(const Function *function, const IrInstr *instr)
{
    if (!is_operation(instr, IR_OR))
        return false;
    const IrInstr *a = operand(function, instr, instr->a), *b = operand(function, instr, instr->b);
    return is_flag(function, a) || is_flag(function, b) || sets_flag(function, a);
}

// Whether the instruction begins the last arm of a conditional, and is a bare 0.
static bool is_zero_arm(const Function *function, const IrInstr *instr)
{
    return instr->op == IR_CONST && !instr->number && !instr->text &&
           instr - function->instrs >= 2 && instr[-1].op == IR_JUMP && instr[-2].op == IR_MOVE;
}

static const char *loss_in(const Function *function, const IrInstr *instr)
{
    if (instr->op != IR_BRANCH && instr->op != IR_BINARY)
        return NULL;
    const IrInstr *a = operand(function, instr, instr->a), *b = operand(function, instr, instr->b);
    if (instr->op == IR_BRANCH)
        return sets_flag(function, a)
                   ? "this flag is joined to a condition, which makes it always true"
                   : NULL;
    if (is_operation(instr, IR_AND) && is_flag(function, a) && is_flag(function, b) &&
        !(a->number & b->number))
        return "these flags are joined by &, which loses both";
    if (is_operation(instr, IR_OR) && is_zero_arm(function, a) && is_flag(function, b))
        return "this flag is joined to only the last arm of the conditional";
    return NULL;
}

void check_lost_flags(Review *review, const Function *function)
{
    for (int32_t at = 0; at < flow_length(function); at++) {
        const IrInstr *instr = &function->instrs[at];
        const char *loss = loss_in(function, instr);
        if (!loss)
            continue;
        findings_add(
            review->findings,
            &(Finding){
                .rule = RULE_WRONG_FLAG,
                .level = LEVEL_WARNING,
                .location = program_location(function->unit, instr->place),
                .function = function->symbol->name,
                .code = "",
                .message = loss,
                .help = "join flags with |, test them with &, and put each ?: in parentheses",
                .static_only = true,
            });
    }
}
