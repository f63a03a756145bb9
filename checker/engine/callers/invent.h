// Chooses the callers to invent: for each class, C handle and module that holds resources, the
// sequences that its own code invites. One function fills a field, and another uses or empties it:
//
//     Tally t;  t.open(n);  t.add(x);  ~t;        // construct, set up, use, destroy
//     Tally t;  t.open(n);  t.close(); ~t;        // nothing follows close but the destructor
//     Tally t;  t.open(n);  t.open(m); ~t;        // only if `open` releases the old resource
//     Tally t;  t.open(n);  Tally u(move(t));
#pragma once

#include "beliefs/beliefs.h"
#include "engine/domain/scenario.h"

typedef VEC(Scenario) Scenarios;

// `wanted` says, by function, which may be the last call of a sequence.
Scenarios invent_callers(const Beliefs *beliefs, const bool *wanted);
