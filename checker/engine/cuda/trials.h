// Launches that a program makes to learn whether CUDA takes them.
#pragma once

#include "engine/domain/state.h"

// Whether the launch is in a loop that tests a status and goes on, or in a function that names the
// status of a refused launch.
bool launch_is_trial(const State *state);
