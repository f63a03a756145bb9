// Where a path meets the state model: calls that have a row, launches, and host accesses.
#pragma once

#include "engine/domain/invocation.h"

void call_api(State *state, const ApiFunction *row, const Invocation *call);
void launch_kernel(State *state, const IrInstr *instr);

// Makes a call that library code makes on the program's behalf. It is taken to succeed.
void call_api_named(State *state, const char *name, const Value *values, size_t count,
                    const Type *any);

// Gives back a block of host memory, by `free`, `delete` or the like.
void release_host_memory(State *state, const ApiFunction *row, Value block, const Type *any);

// `text` names the pointer, and may be null.
void host_access(State *state, Value address, Value size, unsigned access, const char *text);
