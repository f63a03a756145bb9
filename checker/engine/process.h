// How a path begins and ends: static initialization, the entry point's arguments, and exit.
#pragma once

#include "engine/state.h"

bool is_main(const Function *function);

// Whether making or destroying one of the unit's globals calls CUDA.
bool unit_starts_cuda(const Unit *unit);

// The path that starts at the analysis's entry point.
State *begin_path(Analysis *analysis);

void register_exit_handler(State *state, Task handler, bool for_thread);

// Plans a thread's exit handlers, and forgets them. False if it has none.
bool run_exit_handlers(State *state, ThreadId thread);

void exit_process(State *state, Value status);
