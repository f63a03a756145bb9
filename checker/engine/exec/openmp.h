// An OpenMP region is run twice: by the thread that meets it, then by one other.
#pragma once

#include "engine/domain/state.h"

void step_parallel(State *state, const IrInstr *instr);
void step_parallel_end(State *state, const IrInstr *instr);
void step_share(State *state, const IrInstr *instr);

Value team_rank(State *state);
Value team_size(const State *state);
