// What one run says about one static finding.
#pragma once

#include "commands/confirm/lines.h"
#include "commands/confirm/program_summary.h"

typedef enum Likeness {
    LIKENESS_NONE,
    LIKENESS_TRACE, // the same rule, about the same resource or at a step of the trace
    LIKENESS_PLACE, // the same rule, with a frame on the finding's own call
} Likeness;

Likeness evidence_likeness(Sources *sources, const Finding *finding, const RunFinding *seen);

// Whether every CUDA call of the finding's path was made, and none at its end was at fault.
bool evidence_path_ran_well(Sources *sources, const ProgramSummary *summary, const Finding *finding,
                            const RunResult *run);

// Whether the run went as it would have on a GPU, as far as can be told.
bool evidence_is_complete(const RunResult *run);

// The first call that an injection made fail, or null.
const RunCall *evidence_injected_call(const RunResult *run, int injection);

// Whether the program went on from a failed call as it had in the plain run.
bool evidence_carried_on(const RunResult *run, const RunCall *failed, const RunResult *plain);

// Whether the thread of a failed call went on to read a failure from its last error.
bool evidence_error_was_read(const RunResult *run, const RunCall *failed);
