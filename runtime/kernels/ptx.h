// Reads from PTX what a kernel does with its parameters, without running it.
#pragma once

#include "runtime/kernels/kernel.h"

bool ptx_has_kernel(const char *ptx, const char *name);

// Fills in the parameters, slots and launch bounds; false if the kernel is not there.
bool ptx_study(const char *ptx, Kernel *kernel);

// The size of a global or constant variable, or 0.
uint64_t ptx_variable_size(const char *ptx, const char *name);
