// What a callee that is not followed can do to the memory that its arguments lead to.
#pragma once

#include "engine/domain/state.h"

// How far a callee's hold on its arguments goes.
typedef enum Hold {
    HOLD_FILLS, // it writes data or a result, as CUDA does
    HOLD_USES,  // it may do anything with them during the call
    HOLD_KEEPS, // and after it
} Hold;

void pass_argument(State *state, Argument arg, Hold hold);

// A callee that keeps nothing writes through an argument.
void overwrite_through(State *state, Argument arg);
