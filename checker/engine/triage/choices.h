// Real choices: when a fault on one arm of a branch counts, though other paths do not have it.
//
//     kind = sink.on_host ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToDevice;
//     cudaMemcpy(sink.bytes, device_block, n, kind);
//
// Either the first arm never runs, or the copy is wrong whenever it does; and nobody writes an arm
// that never runs. That holds if one branch on an input is all that tells the paths apart, and it
// is in the function at fault or a caller. A helper's branch may be for its other callers, and two
// branches may be tied to each other.
#pragma once

#include "engine/triage/candidate.h"

// Whether the candidate's path and another are the two arms of such a choice.
bool is_real_choice(const Analysis *analysis, const Candidate *candidate, const Assumptions *rival);

// A silence has dropped the violation for the flag that the path last tested. Returns whether the
// flag's other arm has had the same fault, so that the flag cannot be its excuse.
bool is_on_both_arms(const State *state, const Violation *violation);
