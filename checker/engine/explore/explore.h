// The scheduler. It always runs the paths that are furthest behind, so that paths meet wherever
// the code does, and take each instruction together.
#pragma once

#include "engine/domain/state.h"

// Runs a path, and all that come of it, to their ends. Frees it.
void explore(State *initial);
