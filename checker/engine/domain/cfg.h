// A function's control-flow graph, as the engine needs it before running it: loops, where paths can
// meet, and which registers and slots are still needed at each point.
#pragma once

#include "beliefs/intent.h"
#include "support/arena.h"

typedef struct Loop {
    uint32_t head, latch; // the latch is the last jump back to the head
    bool reaches_cuda;
    bool has_test; // some branch leaves it directly
} Loop;

typedef struct Span {
    uint32_t first, last;
} Span;

typedef struct Cfg {
    const Loop *loops; // by head, so outer ones come first
    size_t loop_count;
    const bool *is_target;     // by instruction
    const uint64_t *live_regs; // before each instruction, and past the last: the first 64 registers
    const Span *slot_lives;
    Intent intent;
} Cfg;

const Cfg *cfg_of(const Function *function, Arena *arena);

static inline bool reg_is_live(const Cfg *cfg, uint32_t pc, size_t reg)
{
    return reg >= 64 || (cfg->live_regs[pc] >> reg & 1);
}

static inline bool is_jump(const IrInstr *instr)
{
    return instr->op == IR_JUMP || instr->op == IR_BRANCH;
}
