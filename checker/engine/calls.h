// Calls and returns: which callee, whether to follow it, and what to do if not.
#pragma once

#include "engine/state.h"

// Where a call's result goes. With no register, it is left in the calling frame's `returned`.
typedef struct Result {
    IrReg reg;
    Value address; // for a record
} Result;

#define NO_RESULT ((Result){0, UNKNOWN})

typedef struct Invocation {
    const Symbol *callee; // null for a call through a pointer to a known row
    Arguments args;
    Result result;
    const Type *result_type;
    const IrInstr *instr; // null if a task makes the call
} Invocation;

void step_call(State *state, const IrInstr *instr);

// The values of an instruction's arguments. They last until the path's next step.
Arguments arguments_of(State *state, const IrInstr *instr);

// How the program wrote an argument, or null. A launch counts its kernel as the first.
const char *argument_text(const State *state, const Invocation *call, size_t index);

// The arguments must already be what the callee's parameters expect.
void plan_call(State *state, const Symbol *callee, Arguments args, Result result);

bool worth_following(State *state, const Function *function, Arguments args);
void enter_function(State *state, const Function *function, Arguments args, Result result);

// The overrider of a method for the object that `self` points to, adjusting `self`; or null.
const Symbol *resolve_virtual(const State *state, const Symbol *method, Value *self);

// The call did something, but its result is not known.
void give_unknown(State *state, const Invocation *call);

void defer(State *state, Task task, uint32_t scope);
void leave_scopes(State *state, uint32_t scope);

// Reports a context that the function being left has pushed and not popped.
void check_context_balance(State *state);
void return_value(State *state, Value value);
