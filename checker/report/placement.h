// Where a fault belongs when its CUDA call lies in a wrapper, for the checker and for a run alike.
//
//     void give(void *p) { CHECK(cudaFree(p)); }
//     void work() { give(q); give(q); }    // only this line can mend it
#pragma once

#include "rules/api.h"
#include "rules/catalogue.h"

#include <stdbool.h>

// A released pointer is always the caller's fault. One of the wrong kind is so if the wrapper has
// other callers; else the wrapper may as well be what is wrong.
bool fault_is_callers(RuleId rule, bool has_other_callers);

// Whether a function that makes this call beside the one that it wraps is still only a wrapper.
bool call_is_incidental(const ApiFunction *row);
