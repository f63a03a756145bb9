// Calls and returns: which callee, whether to follow it, and what to do if not.
#pragma once

#include "engine/domain/invocation.h"

void step_call(State *state, const IrInstr *instr);

// The arguments must already be what the callee's parameters expect.
void plan_call(State *state, const Symbol *callee, Arguments args, Result result);

bool worth_following(State *state, const Function *function, Arguments args);
void enter_function(State *state, const Function *function, Arguments args, Result result);

// The overrider of a method for the object that `self` points to, adjusting `self`; or null.
const Symbol *resolve_virtual(const State *state, const Symbol *method, Value *self);

void defer(State *state, Task task, uint32_t scope);
void leave_scopes(State *state, uint32_t scope);

void return_value(State *state, Value value);
