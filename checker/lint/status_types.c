// Statuses taken for another library's. Each register remembers whose status it holds, through
// casts and through plain integer variables.
#include "lint/review.h"

typedef struct Held {
    Library library;
    const IrInstr *origin;
} Held;

typedef struct Typing {
    Review *review;
    const Function *function;
    const Step *given; // where a caller hands it a status as a plain integer, or null
    Held *regs;
    Library *slots; // the status that each integer variable was last given
} Typing;

static void check_function(Typing typing, size_t parameter, Library library);

static bool is_constant(Held held)
{
    return held.origin->op == IR_CONST;
}

static bool is_success(Held held)
{
    return is_constant(held) && held.origin->number == 0;
}

static void report(Typing *typing, Held held, Library other, const char *verb, bool harmless)
{
    Review *review = typing->review;
    Finding finding = review_finding(review, RULE_WRONG_STATUS_TYPE, typing->function, held.origin);
    const char *decoder = api_status_decoder(held.library);
    finding.level = harmless ? LEVEL_NOTE : LEVEL_WARNING;
    finding.message = arena_format(&review->arena, "a %s status is %s %s status, %s",
                                   api_library_title(held.library), verb, api_library_title(other),
                                   harmless ? "which works only because both call success 0"
                                            : "whose numbers mean other things");
    finding.help = arena_format(
        &review->arena, "keep it in a %s, and test it with that library's constants%s%s",
        api_status_type(held.library), decoder ? " and " : "", decoder ? decoder : "");
    if (typing->given) {
        finding.trace = typing->given;
        finding.trace_count = 1;
    }
    if (!typing->given || !harmless)
        findings_add(review->findings, &finding);
}

static void check_taken_as(Typing *typing, IrReg reg, IrTypeId type, const char *verb)
{
    Held held = typing->regs[reg];
    Library taken = held.library ? status_library(typing->function->unit, type) : LIBRARY_NONE;
    if (taken && taken != held.library)
        report(typing, held, taken, verb, is_success(held));
}

static void check_comparison(Typing *typing, Held a, Held b)
{
    if (!a.library || !b.library || a.library == b.library || (is_constant(a) && is_constant(b)))
        return;
    if (is_constant(a))
        report(typing, b, a.library, "compared with a", is_success(a));
    else
        report(typing, a, b.library, "compared with a", is_success(b));
}

// A helper that tests anything but the status may be choosing the right decoder.
static bool treats_all_alike(const Function *helper, int32_t parameter)
{
    int32_t loaded = NO_SLOT;
    for (int32_t at = 0; at < flow_length(helper); at++) {
        if (helper->instrs[at].op == IR_LOAD)
            loaded = flow_slot(helper, at);
        if (helper->instrs[at].op == IR_BRANCH && loaded != parameter)
            return false;
    }
    return true;
}

static void follow_into_helper(const Typing *typing, const IrInstr *call, size_t arg)
{
    const Unit *unit = typing->function->unit;
    const Symbol *callee = direct_callee(unit, call);
    Held held = typing->regs[instr_arg(unit, call, arg)->reg];
    if (typing->given || !held.library || is_constant(held) || !callee || !callee->body ||
        arg >= callee->body->ir->param_count || !treats_all_alike(callee->body, (int32_t)arg))
        return;
    Step given = {program_location(unit, call->place),
                  "the status is passed here, as a plain integer"};
    check_function((Typing){typing->review, callee->body, .given = &given}, arg, held.library);
}

static void check_call(Typing *typing, const IrInstr *call)
{
    const Unit *unit = typing->function->unit;
    const ApiFunction *row = cuda_row(unit, call);
    const char *verb = row && api_has(row, API_NAMES_STATUS) ? "decoded as a" : "passed as a";
    for (size_t i = 0; i < call->args.count; i++) {
        const IrArg *arg = instr_arg(unit, call, i);
        if (status_library(unit, arg->type))
            check_taken_as(typing, arg->reg, arg->type, verb);
        else
            follow_into_helper(typing, call, i);
    }
}

static void check_store(Typing *typing, int32_t at)
{
    const IrInstr *store = &typing->function->instrs[at];
    Held held = typing->regs[store->b];
    check_taken_as(typing, store->b, store->type, "stored as a");
    int32_t slot = flow_slot(typing->function, at);
    if (slot != NO_SLOT)
        typing->slots[slot] = held.library && !is_constant(held) ? held.library : LIBRARY_NONE;
}

static Library library_loaded(const Typing *typing, int32_t at)
{
    const Function *function = typing->function;
    Library declared = status_library(function->unit, function->instrs[at].type);
    int32_t slot = declared ? NO_SLOT : flow_slot(function, at);
    return slot == NO_SLOT ? declared : typing->slots[slot];
}

static Held visit(Typing *typing, int32_t at)
{
    const Unit *unit = typing->function->unit;
    const IrInstr *instr = &typing->function->instrs[at];
    switch (instr->op) {
    case IR_CONST:
        return (Held){api_constant_library(ir_string(unit->ir, instr->text)), instr};
    case IR_CAST:
        return typing->regs[instr->a];
    case IR_LOAD:
        return (Held){library_loaded(typing, at), instr};
    case IR_CALL:
        check_call(typing, instr);
        return (Held){status_library(unit, instr->type), instr};
    case IR_STORE:
        check_store(typing, at);
        break;
    case IR_RETURN:
        check_taken_as(typing, instr->a, typing->function->symbol->ir->type, "returned as a");
        break;
    case IR_BINARY:
        if (instr->operator_ == IR_EQ || instr->operator_ == IR_NE)
            check_comparison(typing, typing->regs[instr->a], typing->regs[instr->b]);
        break;
    default:
        break;
    }
    return (Held){0};
}

// One of its parameters may be known to hold a library's status.
static void check_function(Typing typing, size_t parameter, Library library)
{
    const Function *function = typing.function;
    typing.regs = xcalloc(function->ir->reg_count + 1, sizeof(Held));
    typing.slots = xcalloc(function->ir->slots.count + 1, sizeof(Library));
    typing.slots[parameter] = library;
    for (int32_t at = 0; at < flow_length(function); at++) {
        Held held = visit(&typing, at);
        if (function->instrs[at].dst)
            typing.regs[function->instrs[at].dst] = held;
    }
    free(typing.regs);
    free(typing.slots);
}

void check_status_types(Review *review, const Function *function)
{
    check_function((Typing){.review = review, .function = function}, 0, LIBRARY_NONE);
}
