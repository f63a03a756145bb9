// How a path begins: static initialization, and the entry point's arguments.
#pragma once

#include "engine/domain/state.h"

// Whether making or destroying one of the unit's globals calls CUDA.
bool unit_starts_cuda(const Unit *unit);

// What a caller that is not in sight passes.
Argument unknown_parameter(Analysis *analysis, const Function *function, size_t index);

// The path that starts at the analysis's entry point.
State *begin_path(Analysis *analysis);
