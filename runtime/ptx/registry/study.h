// Reads from PTX what a kernel does with its parameters, without running it.
#pragma once

#include "runtime/ptx/parse/module.h"
#include "runtime/ptx/registry/kernel.h"

// Fills in the parameters, slots, launch bounds and shared memory.
void study_kernel(const PtxModule *module, const PtxFunction *function, Kernel *kernel);
