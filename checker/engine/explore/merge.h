// Paths that stand at one position merge if their CUDA facts agree, so that cost follows the CUDA
// work and not the number of branches. Past a cap they merge anyway, and lose what they dispute.
#pragma once

#include "engine/domain/state.h"

void merge_group(States *group);
