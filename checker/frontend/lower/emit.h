// Writing one function: its instructions, registers, labels, slots and scopes.
#pragma once

#include "frontend/lower/types.h"

typedef uint32_t Label; // 0: none

// A place in memory that is to receive an object or a scalar.
typedef struct Destination {
    IrReg address;
    IrTypeId type;
    IrPlaceId place;
} Destination;

// Where `break` or `continue` goes.
typedef struct Exit {
    Label label;
    unsigned depth;
} Exit;

typedef struct Scope {
    size_t opened_at; // an instruction
    bool has_deferred;
} Scope;

typedef struct Goto {
    Label label;
    size_t leave; // the instruction that ends its scopes
} Goto;

typedef struct Body {
    IrFunction function;
    CXCursor definition; // absent for an initializer
    IrTypeId result;
    IrTypeId this_class;       // 0 if there is no `this`; in a lambda, its closure
    Destination braced_object; // `this` instead, while a default member initializer is lowered
    CXCursor named_result;     // a local that is built in the place of the result, if present
    Map variables;             // to a slot's number plus one
    Map named_labels;
    Map calls;          // how often each stretch of tokens was lowered as a call
    VEC(size_t) labels; // where each stands, once that is known
    VEC(Goto) gotos;
    VEC(Scope) scopes;
    Exit on_break, on_continue;
    struct Node *in_switch; // the innermost, or null
    unsigned next_register;
    uint16_t flags;       // given to every instruction
    unsigned last_pragma; // the offset of the statement that took one
    bool is_out_of_registers;
} Body;

void begin_function(Lowering *l, Body *body, IrSymbolId symbol);
void end_function(Lowering *l, IrPlaceId closing_brace);

size_t next_instruction(const Lowering *l); // counted from the function's first
IrInstr *instruction_at(const Lowering *l, size_t index);
IrReg new_register(Lowering *l);

void emit(Lowering *l, IrInstr instr);
IrReg emit_value(Lowering *l, IrInstr instr); // into a new register

IrReg emit_const(Lowering *l, int64_t number, IrTypeId type);
IrReg emit_unknown(Lowering *l, IrTypeId type);
IrReg emit_symbol(Lowering *l, IrSymbolId symbol);
IrReg emit_offset(Lowering *l, IrReg address, int64_t offset, IrString field);
IrReg emit_index(Lowering *l, IrReg address, IrReg index, int64_t stride, IrPlaceId place);
IrReg emit_binary(Lowering *l, IrOperator operator_, IrReg a, IrReg b, IrTypeId type,
                  IrPlaceId place);
IrReg emit_load(Lowering *l, IrReg address, IrTypeId type, IrPlaceId place);
void emit_store(Lowering *l, IrReg address, IrReg value, IrTypeId type, IrPlaceId place);
void emit_move(Lowering *l, IrReg to, IrReg from);
void emit_gap(Lowering *l, IrPlaceId place, const char *reason);
void emit_gap_for(Lowering *l, const ParseError *error);

Label new_label(Lowering *l);
void put_label(Lowering *l, Label label);
void emit_jump(Lowering *l, Label label);
void jump_if_zero(Lowering *l, IrReg value, Label label, IrPlaceId place);

uint32_t add_slot(Lowering *l, IrString name, IrTypeId type, IrPlaceId place);
IrReg slot_address(Lowering *l, uint32_t slot);
IrReg declare_slot(Lowering *l, uint32_t slot); // gives its address

// A scope's depth counts itself. Opening one returns the depth outside it.
unsigned scope_depth(const Lowering *l);
unsigned open_scope(Lowering *l);
bool close_scopes(Lowering *l, unsigned depth, IrPlaceId place); // whether anything was deferred
void emit_leave(Lowering *l, unsigned depth, IrPlaceId place);
bool has_deferred_below(const Lowering *l, unsigned depth);
void defer_destruction(Lowering *l, IrReg address, IrTypeId type, unsigned depth, IrPlaceId place);

void emit_on(Lowering *l, IrOp op, Destination target);
