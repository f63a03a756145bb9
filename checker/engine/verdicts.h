// Which violations become findings.
//
// The paths at an instruction take it together. A violation on one of them is reported only if
// every other path that could be the same real run has it too. Paths are different real runs if
// they assume different failures or inputs. Otherwise only a guess tells them apart, and a fault
// that a guess decides is not known.
#pragma once

#include "engine/state.h"

struct Candidate {
    Violation violation;
    Site site;
    Witness witness;
    size_t witness_index;
    State *state;           // until the step ends
    bool may_be_handler;    // the program has only waited between a failure and this check
    bool aborted, survived; // what became of the paths that it waits on
};

typedef enum Ending {
    ENDING_NORMAL,
    ENDING_ABORT,
    ENDING_DROPPED, // the engine gave up on it
} Ending;

// A path is about to take the group's step.
void begin_step(State *state);

// That path is about to release something.
void note_release(State *state, Value released);

// Receives the violations of the path that is taking its step.
Reporter reporter_for(State *state);

void judge_candidates(Analysis *analysis);

// Every path has ended.
void judge_open_cases(Analysis *analysis);

// A last-error check runs although nothing has failed.
void note_routine_check(State *state, const Call *check);

// A last-error check has found the failure that this path assumes.
void suspect_stale_error(State *state, const Call *check, IrReg result);

// The path has done real CUDA work.
void note_work(State *state);

void join_suspicions(State *into, const State *other);
void end_path(State *state, Ending ending);
