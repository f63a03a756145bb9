// How a process ends: exit handlers, and CUDA's unloading among them.
#pragma once

#include "engine/domain/state.h"

void register_exit_handler(State *state, Task handler, bool for_thread);

// Plans a thread's exit handlers, and forgets them. False if it has none.
bool run_exit_handlers(State *state, ThreadId thread);

void exit_process(State *state, Value status);

// Ends the path normally.
TaskFunction end_path_task;
