// Exceptions: unwinding through destructors to a handler.
#pragma once

#include "engine/domain/state.h"

// With no type, throws again the exception being handled.
void throw_object(State *state, Argument object);
