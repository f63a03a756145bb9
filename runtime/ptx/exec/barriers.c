// A block's numbered barriers, and mbarrier objects in its shared memory.
#include "runtime/ptx/exec/memory.h"

static void give_reduction(Block *block, const Barrier *barrier, unsigned warp, uint32_t lanes)
{
    for (size_t i = 0; i < block->groups.count; i++) {
        const Group *group = &block->groups.items[i];
        const Instr *instr = group->lanes.bits[warp] & lanes ? group->pc - 1 : NULL;
        if (!instr || !instr->dests)
            continue;
        Reg *dest = &group->frame->regs[instr->operands[0]];
        uint64_t value = instr->variant == BARRIER_POPC  ? barrier->trues
                         : instr->variant == BARRIER_AND ? barrier->trues == barrier->votes
                                                         : barrier->trues != 0;
        reg_open(block, dest);
        EACH_BIT(lane, group->lanes.bits[warp] & lanes)
            reg_put(dest, warp * WARP + lane, value);
    }
}

// A warp has arrived when all its lanes that have not ended have.
static void review(Block *block, unsigned id)
{
    Barrier *barrier = &block->barriers[id];
    uint32_t arrived = 0, alive = 0, begun = 0;
    for (unsigned warp = 0; warp < block->warps; warp++) {
        uint32_t live = block->live.bits[warp], here = barrier->arrived.bits[warp];
        alive |= (uint32_t)(live != 0) << warp;
        begun |= (uint32_t)(here != 0) << warp;
        arrived |= (uint32_t)(here && !(live & ~here)) << warp;
    }
    if (alive & ~arrived &&
        (!barrier->expected || (uint32_t)__builtin_popcount(arrived) < barrier->expected))
        return;
    EACH_BIT(warp, arrived) {
        if (barrier->votes)
            give_reduction(block, barrier, warp, barrier->waiting.bits[warp]);
        block->blocked.bits[warp] &= ~barrier->waiting.bits[warp];
        barrier->arrived.bits[warp] = barrier->waiting.bits[warp] = 0;
    }
    barrier->trues = barrier->votes = 0;
    if (begun == arrived)
        block->open_barriers &= ~(1U << id);
}

void barriers_review(Block *block)
{
    EACH_BIT(id, block->open_barriers)
        review(block, id);
}

void step_barrier(Block *block, const Instr *instr)
{
    const Reg *ids = operand(block, instr, instr->dests),
              *counts = operand(block, instr, instr->dests + 1U);
    if (block->mask->everyone && instr->variant == BARRIER_SYNC && !block->open_barriers)
        return;
    Mask mask = *block->mask;
    uint32_t used = 0;
    park(block, &mask.lanes, block->frame, block->pc);
    EACH_BIT(warp, mask.warps) {
        uint32_t lanes = mask.lanes.bits[warp], first = next_thread(&mask, warp * WARP);
        unsigned id = reg_get(ids, first) % BARRIER_COUNT;
        Barrier *barrier = &block->barriers[id];
        block->open_barriers |= 1U << id;
        barrier->expected = (uint32_t)reg_get(counts, first) / WARP;
        barrier->arrived.bits[warp] |= lanes;
        if (instr->variant != BARRIER_ARRIVE) {
            barrier->waiting.bits[warp] |= lanes;
            block->blocked.bits[warp] |= lanes;
        }
        EACH_BIT(lane, instr->dests ? lanes : 0) {
            barrier->trues += reg_get(operand(block, instr, 3), warp * WARP + lane) & 1;
            barrier->votes++;
        }
        if (barrier->expected) // it may open more than once for these warps
            review(block, id);
        else
            used |= 1U << id;
    }
    EACH_BIT(id, used)
        review(block, id);
}

// PTX keeps the layout opaque. An arrival's token is a copy from before it.
typedef struct Mbarrier {
    __extension__ uint64_t pending : 20, expected : 20, bytes : 23, phase : 1;
} Mbarrier;

static uint64_t apply(MbarrierOp op, bool counts_bytes, unsigned char *place, uint64_t value)
{
    Mbarrier state, token;
    uint64_t before;
    memcpy(&state, place, sizeof state);
    memcpy(&before, place, sizeof before);
    memcpy(&token, &value, sizeof token);
    if (op == MBARRIER_TEST || op == MBARRIER_TRY || op == MBARRIER_PARITY)
        return state.phase != (op == MBARRIER_PARITY ? value & 1 : token.phase);
    if (op == MBARRIER_INIT)
        state = (Mbarrier){.pending = value, .expected = value};
    if (op == MBARRIER_EXPECT || op == MBARRIER_COMPLETE || counts_bytes)
        state.bytes += op == MBARRIER_COMPLETE ? -value : value;
    if (op == MBARRIER_DROP)
        state.expected -= counts_bytes ? 1 : value;
    if (op == MBARRIER_ARRIVE || op == MBARRIER_DROP)
        state.pending -= counts_bytes ? 1 : value;
    if (!state.pending && !state.bytes) {
        state.phase ^= 1;
        state.pending = state.expected;
    }
    memcpy(place, &state, sizeof state);
    return before;
}

void mbarrier_complete(Block *block, const Instr *instr, uint32_t thread, PtxSpace space,
                       uint64_t address, uint64_t bytes)
{
    unsigned char *place =
        memory_locate(block, (Use){instr, thread, space, address, 8, 8, false, true});
    if (place)
        apply(MBARRIER_COMPLETE, false, place, bytes);
}

void step_mbarrier(Block *block, const Instr *instr)
{
    Reg *dest = instr->dests ? operand(block, instr, 0) : NULL;
    if (dest)
        reg_open(block, dest);
    EACH_THREAD(thread, block) {
        uint64_t value = reg_get(operand(block, instr, instr->dests + 1U), thread), result = 0;
        if (instr->variant == MBARRIER_PENDING) {
            Mbarrier token;
            memcpy(&token, &value, sizeof token);
            result = token.pending;
        } else {
            unsigned char *place = memory_locate(block, use_of(block, instr, thread, 8, true));
            result = place ? apply(instr->variant, instr->combine, place, value) : 1;
        }
        if (dest)
            reg_put(dest, thread, result);
        if (instr->flags & FLAG_POLLS && !result)
            block->polled = true;
    }
}
