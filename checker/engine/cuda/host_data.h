// What the rules need to know of the host's side of a copy or a handle.
#pragma once

#include "engine/domain/invocation.h"

// Whether a local variable's function has returned, or a heap block has been freed.
bool host_data_is_gone(const State *state, AtomId atom);

// Fills in the call's `host_words`, `data_dies_unwaited` and `finds_offset`.
void describe_host_data(State *state, const Invocation *invocation, Call *call);
