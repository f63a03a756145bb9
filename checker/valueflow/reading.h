// Reading one function for its effects: what effects.c shares with effect_calls.c.
#pragma once

#include "valueflow/effects.h"

typedef struct Reading {
    Effects *effects;
    const Function *function;
    Summary *summary;
    Term *regs, *slots;
    uint32_t at;
    int depth; // of the callers that are being read
} Reading;

// Reads it first, if need be. Null within a recursion.
const Summary *reading_summary(Reading *reading, const Function *callee);

// Drops an effect that says nothing.
void reading_add(Reading *reading, Effect effect);

Term reading_load(const Reading *reading, Term address);
void reading_store(Reading *reading, Term address, Term value);

// Returns the result of a call or launch.
Term read_call(Reading *reading, const IrInstr *call);

static inline bool is_known(Term term)
{
    return term.holder || term.param || term.fresh.maker || term.current_device ||
           term.device_count;
}
