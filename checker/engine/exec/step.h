// What each instruction does to a path.
#pragma once

#include "engine/domain/state.h"

// Runs the next instruction. Further paths that it gives rise to are added to the successors.
void step_instruction(State *state);

// Whether every path goes straight on to the next instruction after this one.
bool runs_straight_on(const IrInstr *instr);
