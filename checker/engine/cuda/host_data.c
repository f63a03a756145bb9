#include "engine/cuda/host_data.h"

#include "engine/cuda/operands.h"
#include "engine/domain/cfg.h"
#include "engine/domain/memory.h"

enum { FOLLOWED_WORDS = 32, CALLEE_DEPTH = 3 };

static bool is_among(Frames frames, const CallContext *context)
{
    VEC_EACH(frame, frames)
        if ((*frame)->context == context)
            return true;
    return false;
}

bool host_data_is_gone(const State *state, AtomId atom)
{
    const Atom *data = atom_of(state->analysis, atom);
    if (data->kind == ATOM_HEAP)
        return has_object(state, atom) && (object_of(state, atom)->flags & OBJECT_RELEASED);
    if (data->kind != ATOM_SLOT || is_among(state->frames, data->slot.context))
        return false;
    VEC_EACH(thread, state->threads)
        if (is_among(thread->frames, data->slot.context))
            return false;
    return true;
}

static bool is_pageable(State *state, Value value)
{
    bool is_host_object =
        is_atom(state->analysis, value, ATOM_HEAP) || is_atom(state->analysis, value, ATOM_SLOT);
    return is_host_object && !is_tracked(state, value);
}

static uint32_t host_words_at(State *state, Value source, int64_t size)
{
    uint32_t words = 0;
    if (!is_address(state->analysis, source) || source.index)
        return 0;
    const Object *object = object_of(state, source.base);
    for (const Cell *cell = object->cells; cell < object->cells + object->count; cell++) {
        int64_t offset = cell->offset - source.number;
        if (!cell->index && cell->size == WORD && offset >= 0 && offset % WORD == 0 &&
            offset + WORD <= size && offset / WORD < FOLLOWED_WORDS &&
            is_pageable(state, cell->value))
            words |= 1U << offset / WORD;
    }
    return words;
}

// It asks for an allocation's start, or subtracts one pointer from another.
static bool finds_offset(const Function *function)
{
    for (uint32_t at = 0; at < function->ir->instrs.count; at++) {
        const IrInstr *instr = &function->instrs[at];
        const ApiFunction *row = program_call_api(function->unit, instr);
        if ((row && api_has(row, API_FINDS_BASE)) ||
            (instr->op == IR_BINARY && instr->operator_ == IR_SUB &&
             type_is(&function->unit->types[instr->type], IR_TYPE_POINTER)))
            return true;
    }
    return false;
}

// Whether a function may wait for anything at or after an instruction. Any loop may be polling.
static bool may_wait(const Function *function, uint32_t from, int depth)
{
    const Unit *unit = function->unit;
    for (uint32_t at = 0; at < function->ir->instrs.count; at++) {
        const IrInstr *instr = &function->instrs[at];
        if (instr->op == IR_DEFER || instr->op == IR_GAP ||
            (instr->op == IR_JUMP && at >= from && instr->number <= at))
            return true;
        if (at < from || instr->op != IR_CALL)
            continue;
        const ApiFunction *row = program_call_api(unit, instr);
        const Function *body = program_call_body(unit, instr);
        const Symbol *callee = unit->symbols[instr->number];
        if (row    ? !api_has(row, API_READS_ERROR | API_NAMES_STATUS | API_LAUNCHES)
            : body ? !depth || may_wait(body, 0, depth - 1)
                   : !callee || !(callee->ir->flags & (IR_SYMBOL_FORMATS | IR_SYMBOL_NORETURN)))
            return true;
    }
    return false;
}

// Whether it is a local variable whose function surely returns before anything waits.
static bool dies_unwaited(const State *state, Value data)
{
    if (!is_atom(state->analysis, data, ATOM_SLOT))
        return false;
    for (size_t i = state->frames.count; i--;) {
        const Frame *frame = state->frames.items[i];
        if (!frame->context->function ||
            may_wait(frame->context->function, frame->pc, CALLEE_DEPTH))
            return false;
        if (frame->context == atom_of(state->analysis, data.base)->slot.context)
            return true;
    }
    return false;
}

void describe_host_data(State *state, const Invocation *invocation, Call *call)
{
    ApiCopy copy = api_copy(call->function);
    if (copy.source >= 0 && copy.size > copy.source && (size_t)copy.size < invocation->args.count)
        call->host_words =
            host_words_at(state, invocation->args.items[copy.source].value,
                          known_size(state, invocation->args.items[copy.size].value));
    int data = api_callback_data_arg(call->function);
    if (data >= 0 && (size_t)data < invocation->args.count)
        call->data_dies_unwaited = dies_unwaited(state, invocation->args.items[data].value);
    if (!api_shares_memory(call->function))
        return;
    VEC_EACH(frame, state->frames)
        call->finds_offset |=
            (*frame)->context->function && finds_offset((*frame)->context->function);
}
