// One call as the engine makes it: its callee, its arguments, and where its result goes.
#pragma once

#include "engine/domain/state.h"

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
    // Starts a host function that a CUDA call has queued. May be null.
    void (*start_callback)(State *state, const Call *queued, Argument callable, Argument data,
                           size_t parameter_count);
} Invocation;

// The values of an instruction's arguments. They last until the path's next step.
Arguments arguments_of(State *state, const IrInstr *instr);

// How the program wrote an argument, or null. A launch counts its kernel as the first.
const char *argument_text(const State *state, const Invocation *call, size_t index);

// The call did something, but its result is not known.
void give_unknown(State *state, const Invocation *call);
