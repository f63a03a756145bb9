// The steps of linking, in their order.
#pragma once

#include "link/program.h"

// Fills each unit's `symbols`, and the program's symbols and functions.
void resolve_symbols(Program *program, const Wrapper *wrappers, size_t wrapper_count);

// Finds what each function does with globals, and whose address is taken.
void find_global_uses(Program *program);

// Finds the targets of calls through fields and variables.
void resolve_indirect_calls(Program *program);
void set_call_target(Program *program, const Unit *unit, const IrInstr *call, CallTarget target);

// Also finds the targets of virtual calls.
void build_call_graph(Program *program);
