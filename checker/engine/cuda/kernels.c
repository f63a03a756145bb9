#include "engine/cuda/kernels.h"

#include "engine/cuda/operands.h"
#include "engine/domain/arithmetic.h"
#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"
#include "link/types.h"

enum { LAUNCH_CONFIGURATION = 5, MAX_PARAMETERS = 64 };

// A kernel's parameter, either as a value or as the address of its bytes.
typedef struct Parameter {
    Value value;
    bool in_memory;
    int64_t size;
    const char *text;
} Parameter;

static void add_pointer(State *state, KernelPointers *pointers, Value value, const char *text,
                        unsigned access)
{
    KernelPointer pointer = {operand_of(state, value, text), access};
    VEC_PUSH(*pointers, pointer);
    if ((access & (ACCESS_WRITE | ACCESS_UNKNOWN)) && !is_tracked(state, value))
        overwrite_data(state, value);
}

static void add_summarized(State *state, KernelPointers *pointers, const Symbol *kernel,
                           size_t index, Parameter parameter)
{
    IrRange uses = kernel->ir->kernel_uses;
    for (size_t i = 0; i < uses.count; i++) {
        const IrKernelUse *use = &kernel->unit->ir->kernel_uses.items[uses.first + i];
        if (use->param != index)
            continue;
        Value value = parameter.in_memory ? load_word(state, plus(parameter.value, use->offset))
                                          : parameter.value;
        add_pointer(state, pointers, value, parameter.text, use->access);
    }
}

static void add_unsummarized(State *state, KernelPointers *pointers, Parameter parameter)
{
    if (!parameter.in_memory) {
        if (is_tracked(state, parameter.value))
            add_pointer(state, pointers, parameter.value, parameter.text, ACCESS_UNKNOWN);
        return;
    }
    for (int64_t offset = 0; has_atom(parameter.value) && offset + WORD <= parameter.size;
         offset += WORD) {
        Value value = object_read(object_of(state, parameter.value.base), parameter.value.index,
                                  parameter.value.number + offset, WORD);
        if (is_tracked(state, value))
            add_pointer(state, pointers, value, parameter.text, ACCESS_UNKNOWN);
    }
}

static void add_parameter(State *state, KernelPointers *pointers, const Symbol *kernel,
                          size_t index, Parameter parameter)
{
    if (kernel && kernel->ir->kernel_uses.count)
        add_summarized(state, pointers, kernel, index, parameter);
    else
        add_unsummarized(state, pointers, parameter);
}

static bool has_zero_count(State *state, Value value, const Type *type)
{
    if (!type_is(type, IR_TYPE_RECORD))
        return type_is(type, IR_TYPE_INTEGER) && !*type->name && is_zero(settle(state, value));
    for (size_t i = 0; i < type->ir->members.count; i++) {
        const IrMember *member = type_member(type, i);
        const Type *part = member_type(type, member);
        Value address = plus(value, member->offset);
        if (member->kind <= IR_MEMBER_FIELD &&
            has_zero_count(
                state, type_is(part, IR_TYPE_INTEGER) ? load_typed(state, address, part) : address,
                part))
            return true;
    }
    return false;
}

// A kernel that is told of zero elements may touch nothing.
static void allow_for_empty_work(State *state, KernelPointers *pointers, const Invocation *call)
{
    bool any_null = false, may_be_empty = false;
    VEC_EACH(pointer, *pointers)
        any_null = any_null || pointer->pointer.kind == OPERAND_NUMBER;
    for (size_t i = LAUNCH_CONFIGURATION; any_null && i < call->args.count; i++)
        may_be_empty = may_be_empty ||
                       has_zero_count(state, call->args.items[i].value, call->args.items[i].type);
    if (!may_be_empty)
        return;
    journal_hold_back(journal_of(state->analysis), SILENCE_EMPTY_KERNEL_WORK, place_here(state),
                      "null-device-pointer");
    VEC_EACH(pointer, *pointers)
        pointer->access &= ~(unsigned)ACCESS_ALWAYS;
}

static void add_written_arguments(State *state, KernelPointers *pointers, const Invocation *call)
{
    const Symbol *kernel = value_function(state->analysis, call->args.items[0].value);
    for (size_t i = LAUNCH_CONFIGURATION; i < call->args.count; i++) {
        const Argument *arg = &call->args.items[i];
        Parameter parameter = {arg->value, is_aggregate(arg->type), size_of(arg->type),
                               argument_text(state, call, i)};
        add_parameter(state, pointers, kernel, i - LAUNCH_CONFIGURATION, parameter);
    }
}

static void add_parameter_array(State *state, KernelPointers *pointers, const Symbol *kernel,
                                Value array)
{
    for (size_t i = 0; is_address(state->analysis, array) && i < MAX_PARAMETERS; i++) {
        Value address = object_read(object_of(state, array.base), array.index,
                                    array.number + (int64_t)i * WORD, WORD);
        if (!is_address(state->analysis, address))
            return;
        add_parameter(state, pointers, kernel, i, (Parameter){address, true, WORD, NULL});
    }
}

KernelPointers kernel_pointers_of(State *state, const ApiFunction *row, const Invocation *call)
{
    KernelPointers pointers = {0};
    int kernel_arg = api_kernel_arg(row), params_arg = api_kernel_params_arg(row);
    if (row == api_launch()) {
        add_written_arguments(state, &pointers, call);
        allow_for_empty_work(state, &pointers, call);
    } else if (kernel_arg >= 0 && params_arg > kernel_arg &&
               (size_t)params_arg < call->args.count) {
        const Symbol *kernel = value_function(state->analysis, call->args.items[kernel_arg].value);
        add_parameter_array(state, &pointers, kernel, call->args.items[params_arg].value);
    }
    return pointers;
}
