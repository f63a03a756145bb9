// Findings that depend on what the path does next. A lost block is a leak only if the program goes
// on, and no reset reclaims it. An event that is not ready matters only if that ends the program.
// An old failure in the last error matters only if a check aborts on it.
#pragma once

#include "engine/triage/candidate.h"

typedef enum Ending {
    ENDING_NORMAL,
    ENDING_ABORT,
    ENDING_DROPPED, // the engine gave up on it
} Ending;

// Takes a candidate on which the paths agree.
void report_or_defer(Candidate *candidate);

// Every path has ended.
void judge_open_cases(Analysis *analysis);

// A last-error check runs although nothing has failed.
void note_routine_check(State *state, const Call *check);

// A last-error check has found the failure that this path assumes.
void defer_stale_error(State *state, const Call *check, IrReg result);

// A library's entry point returns to a caller that may next call one which checks the last error.
void check_error_left_behind(State *state);

// The path has done real CUDA work.
void note_work(State *state);

void join_deferred(State *into, const State *other);
void end_path(State *state, Ending ending);
