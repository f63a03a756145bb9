// What machine code tells of a kernel.
#pragma once

#include "runtime/ptx/registry/kernel.h"

// Fills in the parameters' sizes and the launch bounds, but not what is done with pointers.
void cubin_study(Bytes cubin, Kernel *kernel);

// How many each thread has, or 0.
unsigned cubin_registers(Bytes cubin, const char *name);
