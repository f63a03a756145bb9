// How much a dropped status matters: whether anybody would act on it, and whether its own function
// shows that it should have been checked.
#include "lint/review.h"

#include "link/types.h"

// The local variable whose address is an argument, or NO_SLOT.
static int32_t slot_given(const Function *function, int32_t at, size_t arg)
{
    int32_t source =
        flow_producer(function, at, instr_arg(function->unit, &function->instrs[at], arg)->reg);
    return source != NO_INSTR && function->instrs[source].op == IR_SLOT
               ? (int32_t)function->instrs[source].number
               : NO_SLOT;
}

static bool is_set_before(const Function *function, int32_t at, int32_t slot)
{
    while (slot != NO_SLOT && at--) {
        const IrInstr *instr = &function->instrs[at];
        if ((instr->op == IR_STORE || instr->op == IR_ZERO) && flow_slot(function, at) == slot)
            return true;
        if (instr->op == IR_DECLARE && instr->number == slot)
            break;
    }
    return false;
}

//     int count = 0;
//     cudaGetDeviceCount(&count);
static bool is_preset_query(const Function *function, int32_t at, const ApiFunction *row)
{
    bool has_output = false;
    for (size_t i = 0; api_only_answers(row) && i < function->instrs[at].args.count; i++) {
        int32_t slot = slot_given(function, at, i);
        if (slot != NO_SLOT && !is_set_before(function, at, slot))
            return false;
        has_output = has_output || slot != NO_SLOT;
    }
    return has_output;
}

//     cudaGetDevice(&before);
//     ...
//     cudaSetDevice(before);
static bool restores_device(const Function *function, int32_t at, const ApiFunction *row)
{
    ApiDevice device = api_device(row);
    const IrInstr *call = &function->instrs[at];
    if (device.use != DEVICE_SELECTED || device.arg < 0 || (uint32_t)device.arg >= call->args.count)
        return api_has(row, API_POPS);
    int32_t load =
        flow_producer(function, at, instr_arg(function->unit, call, (size_t)device.arg)->reg);
    int32_t slot = load != NO_INSTR && function->instrs[load].op == IR_LOAD
                       ? flow_slot(function, load)
                       : NO_SLOT;
    while (slot != NO_SLOT && at--) {
        const ApiFunction *earlier = cuda_row(function->unit, &function->instrs[at]);
        if (earlier && api_device(earlier).use == DEVICE_FETCHED &&
            function->instrs[at].args.count && slot_given(function, at, 0) == slot)
            return true;
    }
    return false;
}

// From here to the end of its function, CUDA is only waited for and told to release things.
static bool is_on_clean_up_path(const Function *function, int32_t at)
{
    bool releases = false, has_worked = false;
    for (int32_t pc = 0; pc < flow_length(function); pc++) {
        const IrInstr *instr = &function->instrs[pc];
        const ApiFunction *row = cuda_row(function->unit, instr);
        const Function *callee = program_call_body(function->unit, instr);
        bool is_idle =
            row && (api_has(row, API_RELEASES) || api_has(row, API_WAITS) ||
                    api_has(row, API_POPS) || api_only_answers(row) ||
                    api_has(row, API_READS_ERROR) || api_device(row).use == DEVICE_SELECTED);
        has_worked = has_worked || instr->op == IR_LAUNCH || (row && !is_idle) ||
                     (callee && callee->reaches_cuda && pc < at && !is_destructor(function));
        releases = releases || (pc > at && row && api_has(row, API_RELEASES));
    }
    return releases && !has_worked;
}

// The function has selected a device before, and does no more CUDA work after this.
static bool selects_on_way_out(const Function *function, int32_t at, const ApiFunction *row)
{
    bool has_selected = false;
    for (int32_t pc = 0; pc < flow_length(function); pc++) {
        const IrInstr *instr = &function->instrs[pc];
        const Function *callee = program_call_body(function->unit, instr);
        if (pc > at &&
            (program_calls_cuda(function->unit, instr) || (callee && callee->reaches_cuda)))
            return false;
        has_selected |=
            pc < at && cuda_row(function->unit, instr) == row && flow_leads_to(function, pc, at);
    }
    return has_selected && api_device(row).use == DEVICE_SELECTED;
}

// The row of a call, or of the only CUDA call in its callee; else null.
static const ApiFunction *row_behind(const Unit *unit, const IrInstr *call)
{
    const ApiFunction *found = cuda_row(unit, call);
    const Function *wrapper = program_call_body(unit, call);
    for (int32_t pc = 0; wrapper && pc < flow_length(wrapper); pc++) {
        const ApiFunction *row = cuda_row(wrapper->unit, &wrapper->instrs[pc]);
        if (row && found)
            return NULL;
        found = row ? row : found;
    }
    return found;
}

bool status_is_idle(const Function *function, int32_t at)
{
    const ApiFunction *row = cuda_row(function->unit, &function->instrs[at]),
                      *behind = row_behind(function->unit, &function->instrs[at]);
    return is_destructor(function) || leads_to_abort(function, (uint32_t)at) ||
           is_on_clean_up_path(function, at) || (behind && is_preset_query(function, at, behind)) ||
           (row && (restores_device(function, at, row) || selects_on_way_out(function, at, row)));
}

static void count_statuses(const Function *function, size_t *checked, size_t *dropped)
{
    for (int32_t pc = 0; function->reaches_cuda && pc < flow_length(function); pc++) {
        const IrInstr *instr = &function->instrs[pc];
        const ApiFunction *row = cuda_row(function->unit, instr);
        if (instr->op == IR_CALL && status_library(function->unit, instr->type) &&
            !(row && (api_has(row, API_RELEASES) || api_has(row, API_READS_ERROR))))
            ++*(instr->flags & (IR_DROPPED | IR_VOIDED) ? dropped : checked);
    }
}

// Most statuses are checked where they are returned, so that is the program's way.
static bool checks_by_habit(Review *review)
{
    if (!review->checked_statuses && !review->dropped_statuses)
        VEC_EACH(function, review->program->functions)
            count_statuses(*function, &review->checked_statuses, &review->dropped_statuses);
    return review->checked_statuses >= 2 * review->dropped_statuses;
}

bool status_stands_out(Review *review, const Function *function, int32_t at)
{
    const Unit *unit = function->unit;
    const ApiFunction *own = cuda_row(unit, &function->instrs[at]);
    if (!(function->instrs[at].flags & IR_DROPPED))
        return true; // it was stored in order to be checked
    if (!own || (api_product(own).kind == RESOURCE_UNKNOWN && api_copy(own).source < 0 &&
                 api_device(own).use != DEVICE_SELECTED))
        return false;
    size_t checked = 0, dropped = 0;
    count_statuses(function, &checked, &dropped);
    // A helper may count on the checks of its few callers.
    bool is_helper = function->symbol->ir->flags & (IR_SYMBOL_INTERNAL | IR_SYMBOL_PRIVATE);
    return checked >= dropped || (dropped == 1 && !is_helper && checks_by_habit(review));
}
