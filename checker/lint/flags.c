// Faults that only a flags expression shows: the value that reaches the call may be a valid one,
// or may not be known.
#include "lint/review.h"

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

// The move that ends the first arm of the conditional whose last arm ends at `last`, or null.
static const IrInstr *first_arm(const Function *function, const IrInstr *last)
{
    for (const IrInstr *at = last - 1; at > function->instrs; at--)
        if (at->op == IR_JUMP && at->number == last + 1 - function->instrs &&
            at[-1].op == IR_MOVE && at[-1].dst == last->dst)
            return at - 1;
    return NULL;
}

typedef struct Terms {
    const Function *function;
    const ApiFunction *row;
    BorrowedFlag borrowed; // the worst one
    const char *constant;
    bool varies;
} Terms;

static void read_terms(Terms *terms, const IrInstr *user, IrReg reg)
{
    const Function *function = terms->function;
    const IrInstr *term = operand(function, user, reg);
    if (term->op == IR_CONST) {
        const char *name = ir_string(function->unit->ir, term->text);
        BorrowedFlag flag = api_borrowed_flag(terms->row, name);
        if (flag.family && (!terms->constant || !flag.harmless)) {
            terms->borrowed = flag;
            terms->constant = name;
        }
    } else if (is_operation(term, IR_OR)) {
        read_terms(terms, term, term->a);
        read_terms(terms, term, term->b);
    } else {
        terms->varies = true;
        const IrInstr *other = term->op == IR_MOVE ? first_arm(function, term) : NULL;
        if (other) {
            read_terms(terms, other, other->a);
            read_terms(terms, term, term->a);
        }
    }
}

// The engine judges flags whose value it knows, and can say more of them.
void check_borrowed_flags(Review *review, const Function *function, int32_t at)
{
    const IrInstr *call = &function->instrs[at];
    Terms terms = {function, .row = cuda_row(function->unit, call)};
    int arg = terms.row ? api_flags_arg(terms.row) : API_NO_ARG;
    if (arg < 0 || (uint32_t)arg >= call->args.count)
        return;
    read_terms(&terms, call, instr_arg(function->unit, call, (size_t)arg)->reg);
    if (!terms.constant || !terms.varies)
        return;
    Finding finding = review_finding(review, RULE_WRONG_FLAG, function, call);
    finding.level = terms.borrowed.harmless ? LEVEL_NOTE : LEVEL_WARNING;
    finding.static_only = true;
    finding.message = arena_format(
        &review->arena, "%s is given another call's flag (%s), which %s",
        review_callee_name(review, function->unit, call), terms.borrowed.family,
        terms.borrowed.harmless ? "only happens to mean the same" : "means something else here");
    if (terms.borrowed.instead)
        finding.help = arena_format(&review->arena, "write %s instead of %s",
                                    terms.borrowed.instead, terms.constant);
    findings_add(review->findings, &finding);
}
