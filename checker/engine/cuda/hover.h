// Records what each pointer and handle is known to be, for an editor to show.
#pragma once

#include "engine/domain/state.h"

void record_pointer_facts(State *state, const Call *call);
