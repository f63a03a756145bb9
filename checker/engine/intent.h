// What the code around a CUDA call shows that the program expects of it.
#pragma once

#include "link/program.h"

// Whether the function is ready for the call to fail with `status`: it names that status, or it
// clears the last error.
bool intent_expects(const Function *function, const IrInstr *call, int status);

// Whether anything may read what the call stores through its first argument.
bool intent_keeps_output(const Function *function, const IrInstr *call);
