// Loops. Short known ones are unrolled. Of the others a few iterations are run as they are, then
// what an iteration changes is made unknown, one more is run, and the path goes on after the loop.
#pragma once

#include "engine/numbers.h"

// A group of paths is about to run the instruction at its position.
void enter_loops(const State *state);

// Takes a group round the loop whose latch it is at, or ends the paths that cannot go on.
void repeat_loop(States *group);

void jump_to(State *state, uint32_t target);
void note_loop_exit(State *state, uint32_t target);
void note_loop_comparison(const State *state, const IrInstr *comparison);

// The way to take an undecided branch, if it is a loop's test and only one way is wanted.
Truth steer_loop_test(State *state, const IrInstr *branch, Value condition);

// The loops of a frame start afresh, after time has passed elsewhere.
void restart_loops(const Analysis *analysis, const Frame *frame);
