#include "engine/triage/wrappers.h"

#include "report/placement.h"

#include <string.h>

enum { NO_PARAMETER = -1, MOST_CALLS_DEEP = 4 };

static const IrInstr *end_of(const Function *function)
{
    return function->instrs + function->ir->instrs.count;
}

// Counts up to two. A helper that only checks or selects a device does no work.
static int count_work(const Function *function, int depth)
{
    int count = 0;
    IrPlaceId last = 0; // a macro may repeat its argument
    for (const IrInstr *instr = function->instrs; instr < end_of(function) && count < 2; instr++) {
        if (instr->op != IR_CALL && instr->op != IR_LAUNCH)
            continue;
        const ApiFunction *row = program_call_api(function->unit, instr);
        const Function *body = instr->number ? function->unit->symbols[instr->number]->body : NULL;
        bool works = instr->op == IR_LAUNCH ||
                     (row ? api_library(row) && !call_is_incidental(row)
                          : body && body->reaches_cuda &&
                                (depth == MOST_CALLS_DEEP || count_work(body, depth + 1)));
        count += works && (!last || instr->place != last);
        last = works ? instr->place : last;
    }
    return count;
}

static bool is_wrapper_call(const CallContext *context)
{
    const CallContext *caller = caller_of(context);
    return caller && caller == context->parent && context->call && context->call->op == IR_CALL &&
           context->call->place && count_work(context->function, 0) == 1;
}

static bool is_assigned_before(const Function *function, int64_t slot, const IrInstr *call)
{
    IrReg address = 0;
    for (const IrInstr *instr = function->instrs; instr < call; instr++) {
        if (instr->op == IR_STORE && address && instr->a == address)
            return true;
        if (instr->op == IR_SLOT && instr->number == slot)
            address = instr->dst;
        else if (instr->dst == address)
            address = 0;
    }
    return false;
}

// The parameter that a call passes on unchanged as the argument with this text.
static int passed_parameter(const Function *function, const IrInstr *call, const char *text)
{
    for (uint32_t i = 0; *text && i < function->ir->param_count; i++)
        if (strcmp(ir_string(function->unit->ir, function_slot(function, i)->name), text) == 0)
            return is_assigned_before(function, i, call) ? NO_PARAMETER : (int)i;
    return NO_PARAMETER;
}

static const char *find_quoted(const char *message, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = message; length && (at = strchr(at, '\'')); at++)
        if (strncmp(at + 1, name, length) == 0 && at[length + 1] == '\'')
            return at + 1;
    return NULL;
}

// A message names the operand at fault by its text, and before any other.
static const char *faulty_argument(const Unit *unit, const IrInstr *call, const char *message)
{
    const char *first = NULL, *name = "";
    for (uint32_t i = 0; i < call->args.count; i++) {
        const char *text = ir_string(unit->ir, instr_arg(unit, call, i)->text),
                   *at = find_quoted(message, text);
        if (at && (!first || at < first)) {
            first = at;
            name = text;
        }
    }
    return name;
}

static bool has_other_callers(const Function *wrapper)
{
    size_t count = 0;
    VEC_EACH(caller, wrapper->callers)
        for (const IrInstr *instr = (*caller)->instrs; instr < end_of(*caller); instr++)
            count += instr->op == IR_CALL && instr->number &&
                     (*caller)->unit->symbols[instr->number]->body == wrapper;
    return count > 1;
}

// As when the wrapper makes its one call in a loop.
static bool causes_it_itself(const Analysis *analysis, const Violation *violation,
                             const CallContext *context, const IrInstr *call)
{
    const SiteRecord *cause = site_record(analysis, violation->cause);
    const CallContext *inner = cause->context;
    while (inner && inner != context)
        inner = inner->parent;
    if (!inner)
        return false;
    for (const IrInstr *instr = call; instr < end_of(context->function); instr++)
        if (instr->op == IR_JUMP && instr->number <= call - context->function->instrs)
            return true;
    return false;
}

Placement placement_of(const Analysis *analysis, const Violation *violation, Site site)
{
    const SiteRecord *record = site_record(analysis, site);
    Placement placement = {record->context, record->instr, NULL, NULL};
    if (!record->instr || !record->context || !fault_is_callers(violation->rule, true))
        return placement;
    const char *inner =
        faulty_argument(record->context->function->unit, record->instr, violation->message);
    for (const char *name = inner; is_wrapper_call(placement.context);) {
        const CallContext *wrapper = placement.context, *caller = wrapper->parent;
        int parameter = passed_parameter(wrapper->function, placement.instr, name);
        if (parameter == NO_PARAMETER ||
            wrapper->call->args.count != wrapper->function->ir->param_count ||
            !fault_is_callers(violation->rule, has_other_callers(wrapper->function)) ||
            causes_it_itself(analysis, violation, wrapper, placement.instr))
            break;
        const Unit *unit = caller->function->unit;
        name = ir_string(unit->ir, instr_arg(unit, wrapper->call, (size_t)parameter)->text);
        placement = (Placement){caller, wrapper->call, inner, *name ? name : inner};
    }
    return placement;
}

const IrInstr *call_of_wrappers(const SiteRecord *site)
{
    const CallContext *context = site->context;
    while (context && is_wrapper_call(context) && is_wrapper_call(context->parent))
        context = context->parent;
    return context ? context->call : NULL;
}

void move_to_caller(Finding *finding, Placement placement, Arena *arena)
{
    if (!placement.inner_name)
        return;
    const Function *caller = placement.context->function;
    const char *name = find_quoted(finding->message, placement.inner_name);
    finding->wrapped = (WrappedCall){finding->location, finding->function, finding->code};
    finding->location = program_location(caller->unit, placement.instr->place);
    finding->function = caller->symbol->name;
    finding->code = ir_string(caller->unit->ir, placement.instr->text);
    finding->message =
        arena_format(arena, "%.*s%s%s", (int)(name - finding->message), finding->message,
                     placement.outer_name, name + strlen(placement.inner_name));
    finding->fix = (Fix){0}; // it would change the wrapper for every caller
}
