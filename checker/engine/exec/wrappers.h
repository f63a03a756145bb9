// Calls to functions that the project's configuration describes.
#pragma once

#include "engine/exec/calls.h"

// False if the description only names a row, which the call then follows as any other would.
bool call_wrapper(State *state, const Invocation *call);
