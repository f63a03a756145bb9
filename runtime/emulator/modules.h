// Modules, their functions, and the storage of their variables.
#pragma once

#include "runtime/emulator/programs.h"
#include "runtime/ptx/registry/kernel.h"

// The request's context's copy of the variable with this host address; null if it is none.
Memory *symbol_memory(Address symbol);

// The kernel behind a handle or a host function; null if there is none, or it was unloaded.
// `context` is the one that it is tied to, or null.
Kernel *function_kernel(Handle function, const Context **context);

// The code that a launch of the function runs; null if there is no PTX.
Program *function_program(Handle function, const Kernel *kernel);
