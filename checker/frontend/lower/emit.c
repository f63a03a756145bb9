// Instructions, and the bookkeeping around them. A jump names a label until its function ends.
#include "frontend/lower/emit.h"

#include "frontend/lower/problems.h"
#include "frontend/lower/records.h"
#include "frontend/lower/symbols.h"

#include <string.h>

void begin_function(Lowering *l, Body *body, IrSymbolId symbol)
{
    *body = (Body){.next_register = 1, .result = symbol_at(l, symbol)->type};
    body->function = (IrFunction){.symbol = symbol,
                                  .reg_count = 1,
                                  .slots.first = (uint32_t)l->unit->slots.count,
                                  .instrs.first = (uint32_t)l->unit->instrs.count,
                                  .handlers.first = (uint32_t)l->unit->handlers.count};
    l->body = body;
    VEC_PUSH(body->labels, 0);
    open_scope(l);
}

// A label that a parse error took away leads to the end.
static void resolve_labels(Lowering *l)
{
    size_t count = next_instruction(l);
    for (size_t i = 0; i < count; i++) {
        IrInstr *instr = instruction_at(l, i);
        if (instr->op != IR_JUMP && instr->op != IR_BRANCH)
            continue;
        size_t target = l->body->labels.items[instr->number];
        instr->number = (int64_t)(target < count ? target : count - 1);
    }
}

static void free_body(Body *body)
{
    map_free(&body->variables);
    map_free(&body->named_labels);
    map_free(&body->calls);
    VEC_FREE(body->labels);
    VEC_FREE(body->gotos);
    VEC_FREE(body->scopes);
}

void end_function(Lowering *l, IrPlaceId closing_brace)
{
    IrUnit *unit = l->unit;
    IrFunction *function = &l->body->function;
    IrSymbol symbol = *symbol_at(l, function->symbol);
    if (l->body->is_out_of_registers) {
        unit->instrs.count = function->instrs.first;
        unit->handlers.count = function->handlers.first;
        emit_gap(l, symbol.place, "a statement is too long");
    }
    bool is_main = strcmp(ir_string(unit, symbol.key), "main") == 0;
    IrReg status = is_main ? emit_const(l, 0, l->int_type) : 0;
    emit(l, (IrInstr){.op = IR_RETURN, .a = status, .flags = IR_IMPLICIT, .place = closing_brace});
    resolve_labels(l);
    function->slots.count = (uint32_t)unit->slots.count - function->slots.first;
    function->instrs.count = (uint32_t)next_instruction(l);
    function->handlers.count = (uint32_t)unit->handlers.count - function->handlers.first;
    symbol_at(l, function->symbol)->function = (uint32_t)unit->functions.count;
    symbol_at(l, function->symbol)->flags |= IR_SYMBOL_DEFINED;
    VEC_PUSH(unit->functions, *function);
    free_body(l->body);
    l->body = NULL;
}

size_t next_instruction(const Lowering *l)
{
    return l->unit->instrs.count - l->body->function.instrs.first;
}

IrInstr *instruction_at(const Lowering *l, size_t index)
{
    return &l->unit->instrs.items[l->body->function.instrs.first + index];
}

IrReg new_register(Lowering *l)
{
    Body *body = l->body;
    if (body->next_register >= UINT16_MAX) {
        body->is_out_of_registers = true;
        return UINT16_MAX - 1;
    }
    if (body->next_register >= body->function.reg_count)
        body->function.reg_count = body->next_register + 1;
    return (IrReg)body->next_register++;
}

void emit(Lowering *l, IrInstr instr)
{
    instr.flags |= l->body->flags;
    VEC_PUSH(l->unit->instrs, instr);
}

IrReg emit_value(Lowering *l, IrInstr instr)
{
    instr.dst = new_register(l);
    emit(l, instr);
    return instr.dst;
}

IrReg emit_const(Lowering *l, int64_t number, IrTypeId type)
{
    return emit_value(l, (IrInstr){.op = IR_CONST, .number = number, .type = type});
}

IrReg emit_unknown(Lowering *l, IrTypeId type)
{
    return emit_value(l, (IrInstr){.op = IR_UNKNOWN, .type = type});
}

IrReg emit_symbol(Lowering *l, IrSymbolId symbol)
{
    return emit_value(l, (IrInstr){.op = IR_SYMBOL, .number = symbol});
}

IrReg emit_offset(Lowering *l, IrReg address, int64_t offset, IrString field)
{
    if (!offset && !field)
        return address;
    return emit_value(l, (IrInstr){.op = IR_FIELD, .a = address, .number = offset, .text = field});
}

IrReg emit_index(Lowering *l, IrReg address, IrReg index, int64_t stride, IrPlaceId place)
{
    return emit_value(
        l, (IrInstr){.op = IR_INDEX, .a = address, .b = index, .number = stride, .place = place});
}

IrReg emit_binary(Lowering *l, IrOperator operator_, IrReg a, IrReg b, IrTypeId type,
                  IrPlaceId place)
{
    return emit_value(
        l,
        (IrInstr){
            .op = IR_BINARY, .operator_ = operator_, .a = a, .b = b, .type = type, .place = place});
}

IrReg emit_load(Lowering *l, IrReg address, IrTypeId type, IrPlaceId place)
{
    return emit_value(l, (IrInstr){.op = IR_LOAD, .a = address, .type = type, .place = place});
}

void emit_store(Lowering *l, IrReg address, IrReg value, IrTypeId type, IrPlaceId place)
{
    emit(l, (IrInstr){.op = IR_STORE, .a = address, .b = value, .type = type, .place = place});
}

void emit_move(Lowering *l, IrReg to, IrReg from)
{
    if (to && from)
        emit(l, (IrInstr){.op = IR_MOVE, .dst = to, .a = from});
}

void emit_on(Lowering *l, IrOp op, Destination target)
{
    emit(l, (IrInstr){.op = op, .a = target.address, .type = target.type, .place = target.place});
}

void emit_gap(Lowering *l, IrPlaceId place, const char *reason)
{
    IrFunction *function = &l->body->function;
    IrString text = intern(l, reason);
    if (!(function->flags & IR_FUNCTION_PARTIAL))
        add_lost_code(l, place, symbol_at(l, function->symbol)->name, text);
    function->flags |= IR_FUNCTION_PARTIAL;
    emit(l, (IrInstr){.op = IR_GAP, .place = place, .text = text});
}

void emit_gap_for(Lowering *l, const ParseError *error)
{
    IrPlaceId place = place_of_token(l, error->location); // which may move the strings
    emit_gap(l, place, ir_string(l->unit, error->message));
}

Label new_label(Lowering *l)
{
    VEC_PUSH(l->body->labels, SIZE_MAX);
    return (Label)l->body->labels.count - 1;
}

void put_label(Lowering *l, Label label)
{
    l->body->labels.items[label] = next_instruction(l);
}

void emit_jump(Lowering *l, Label label)
{
    emit(l, (IrInstr){.op = IR_JUMP, .number = label});
}

void jump_if_zero(Lowering *l, IrReg value, Label label, IrPlaceId place)
{
    emit(l, (IrInstr){.op = IR_BRANCH, .a = value, .number = label, .place = place});
}

uint32_t add_slot(Lowering *l, IrString name, IrTypeId type, IrPlaceId place)
{
    VEC_PUSH(l->unit->slots, (IrSlot){name, type, place});
    return (uint32_t)l->unit->slots.count - 1 - l->body->function.slots.first;
}

IrReg slot_address(Lowering *l, uint32_t slot)
{
    return emit_value(l, (IrInstr){.op = IR_SLOT, .number = slot});
}

IrReg declare_slot(Lowering *l, uint32_t slot)
{
    IrSlot declared = l->unit->slots.items[l->body->function.slots.first + slot];
    emit(l, (IrInstr){
                .op = IR_DECLARE, .number = slot, .type = declared.type, .place = declared.place});
    return slot_address(l, slot);
}

unsigned scope_depth(const Lowering *l)
{
    return (unsigned)l->body->scopes.count;
}

unsigned open_scope(Lowering *l)
{
    VEC_PUSH(l->body->scopes, (Scope){.opened_at = next_instruction(l)});
    return scope_depth(l) - 1;
}

bool has_deferred_below(const Lowering *l, unsigned depth)
{
    for (unsigned i = depth; i < scope_depth(l); i++)
        if (l->body->scopes.items[i].has_deferred)
            return true;
    return false;
}

void emit_leave(Lowering *l, unsigned depth, IrPlaceId place)
{
    emit(l, (IrInstr){.op = IR_LEAVE, .number = depth, .place = place});
}

bool close_scopes(Lowering *l, unsigned depth, IrPlaceId place)
{
    bool deferred = has_deferred_below(l, depth);
    if (deferred)
        emit_leave(l, depth, place);
    l->body->scopes.count = depth;
    return deferred;
}

void defer_destruction(Lowering *l, IrReg address, IrTypeId type, unsigned depth, IrPlaceId place)
{
    if (!needs_destruction(l, type))
        return;
    l->body->scopes.items[depth - 1].has_deferred = true;
    emit(l, (IrInstr){.op = IR_DEFER, .a = address, .type = type, .number = depth, .place = place});
}
