// Makes one iteration of a loop stand for all the later ones.
#pragma once

#include "engine/domain/state.h"

// Whatever has changed since a time on the analysis's clock becomes unknown.
void widen(State *state, uint32_t since);

// Whether an atom is a slot whose value its function will not read again.
bool is_dead_slot(const State *state, AtomId atom);
