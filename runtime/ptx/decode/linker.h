// What a function's decoder asks of its program.
#pragma once

#include "runtime/ptx/code.h"

// Each looks in the module, then among the visible names of the others. Null if there is none.
// The routine will have been decoded by the time that a kernel runs.
Routine *link_routine(PtxProgram *program, const PtxModule *module, PtxText name);
const PtxVariable *link_variable(PtxProgram *program, const PtxModule **module, PtxText name);

// The address of a global or constant variable, or 0.
uint64_t link_address(PtxProgram *program, const PtxModule *module, const PtxVariable *variable);

bool link_uses_vectors(const PtxProgram *program);

// Fills in the routine's code. What cannot be decoded stops the kernel only if it is reached.
void decode_routine(PtxProgram *program, Routine *routine);
