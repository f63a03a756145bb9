// Runs an invented caller.
#pragma once

#include "engine/domain/state.h"

// The path that starts with the analysis's scenario.
State *begin_scenario(Analysis *analysis);
