// Loops. Short known ones are unrolled. Of the others a few iterations are run as they are, then
// what an iteration changes is made unknown, one more is run, and the path goes on after the loop.
//
//     for (int i = 0; i < n; i++)
//         cudaMemsetAsync(p + i, 0, 1, s);
//
// 1. Unrolling: i = 0 and i = 1 run exactly. A path leaves for n == 1, and another for n == 2.
// 2. Widened: the cells that the last iteration changed are widened. `i` was rising, so it becomes
//    a symbol of at least 2; `p` and `s` did not change, and are kept. The test is taken to hold,
//    and the body runs once, for all later iterations.
// 3. Leaving: the cells are widened again, and the test is taken to fail.
//
// All paths in a loop go round it in step, so the phase belongs to the loop and not to a path.
#pragma once

#include "engine/domain/arithmetic.h"

// A group of paths is about to run the instruction at its position.
void enter_loops(const State *state);

// Takes a group round the loop whose latch it is at, or ends the paths that cannot go on.
void repeat_loop(States *group);

void jump_to(State *state, uint32_t target);
void note_loop_exit(State *state, uint32_t target);
void note_loop_comparison(const State *state, const IrInstr *comparison);

// The way to take an undecided branch, if it is a loop's test and only one way is wanted.
Truth decide_loop_test(State *state, const IrInstr *branch, Value condition);

// The loops of a frame start afresh, after time has passed elsewhere.
void restart_loops(const Analysis *analysis, const Frame *frame);
