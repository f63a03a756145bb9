// What the engine needs to know of a function's shape before it runs it: loops, where paths can
// meet, and which registers and slots are still needed at each point.
#pragma once

#include "link/program.h"
#include "support/arena.h"

typedef struct Loop {
    uint32_t head, latch; // the latch is the last jump back to the head
    bool reaches_cuda;
    bool has_test; // some branch leaves it directly
} Loop;

typedef struct Span {
    uint32_t first, last;
} Span;

typedef struct Outline {
    const Loop *loops; // by head, so outer ones come first
    size_t loop_count;
    const bool *is_target;     // by instruction
    const uint64_t *live_regs; // before each instruction, and past the last: the first 64 registers
    const Span *slot_lives;
    bool pushes_and_pops; // it both pushes and pops contexts, so is meant to leave none behind
    bool knows_unloading; // it mentions the status of a CUDA that is shutting down
} Outline;

const Outline *outline_of(const Function *function, Arena *arena);

static inline bool reg_is_live(const Outline *outline, uint32_t pc, size_t reg)
{
    return reg >= 64 || (outline->live_regs[pc] >> reg & 1);
}
