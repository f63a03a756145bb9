// Instructions for which lanes of a warp meet. Since Volta they may come from different places:
//
//     if (lane & 1) x = __shfl_xor_sync(~0, a, 1); else x = __shfl_xor_sync(~0, b, 1);
#include "runtime/ptx/exec/block.h"

void meeting_read(const Meeting *meeting, unsigned operand, uint64_t values[WARP])
{
    for (unsigned i = 0; i == 0 || i < meeting->count; i++) {
        const Instr *instr = meeting->parties[i].instr;
        const Reg *reg = &meeting->parties[i].frame->regs[instr->operands[operand]];
        if (i == 0)
            reg_read_warp(reg, meeting->warp, values);
        else
            EACH_BIT(lane, meeting->parties[i].lanes)
                values[lane] = reg_get(reg, meeting->warp * WARP + lane);
    }
}

void meeting_write(Block *block, const Meeting *meeting, unsigned operand,
                   const uint64_t values[WARP])
{
    for (unsigned i = 0; i < meeting->count; i++) {
        Reg *reg = &meeting->parties[i].frame->regs[meeting->parties[i].instr->operands[operand]];
        reg_open(block, reg);
        reg_write_warp(reg, meeting->warp, meeting->parties[i].lanes, values);
    }
}

static unsigned mask_operand(const Instr *instr)
{
    return instr->dests + instr->sources - 1U;
}

static void join(Meeting *meeting, Frame *frame, const Instr *instr, uint32_t lanes)
{
    meeting->lanes |= lanes;
    meeting->parties[meeting->count].frame = frame;
    meeting->parties[meeting->count].instr = instr;
    meeting->parties[meeting->count++].lanes = lanes;
}

static void start(Meeting *meeting, const Instr *instr, unsigned warp)
{
    meeting->instr = instr;
    meeting->warp = warp;
    meeting->count = meeting->lanes = 0;
}

// Gathers those of the waiting lanes that do the same as `instr` with the same mask.
static void gather(const Block *block, Meeting *meeting, uint32_t members)
{
    const Instr *like = meeting->instr;
    for (size_t i = 0; i < block->groups.count; i++) {
        const Group *group = &block->groups.items[i];
        uint32_t waiting = group->lanes.bits[meeting->warp] & block->meeting.bits[meeting->warp];
        const Instr *instr = waiting ? group->pc - 1 : NULL;
        if (!instr || instr->collective != like->collective || instr->variant != like->variant ||
            instr->dests != like->dests || (like->detail && instr != like))
            continue;
        const Reg *masks = &group->frame->regs[instr->operands[mask_operand(instr)]];
        EACH_BIT(lane, waiting)
            if ((uint32_t)reg_get(masks, meeting->warp * WARP + lane) != members)
                waiting &= ~(1U << lane);
        if (waiting)
            join(meeting, group->frame, instr, waiting);
    }
}

static void review(Block *block, unsigned warp, bool by_force)
{
    for (size_t i = 0; i < block->groups.count; i++) {
        const Group *group = &block->groups.items[i];
        for (uint32_t left = group->lanes.bits[warp]; (left &= block->meeting.bits[warp]);) {
            Meeting meeting;
            start(&meeting, group->pc - 1, warp);
            const Reg *masks =
                &group->frame->regs[meeting.instr->operands[mask_operand(meeting.instr)]];
            uint32_t members =
                (uint32_t)reg_get(masks, warp * WARP + (uint32_t)__builtin_ctz(left));
            gather(block, &meeting, members);
            left &= ~meeting.lanes;
            if (members & block->live.bits[warp] & ~meeting.lanes && !by_force)
                continue;
            meeting.instr->collective(block, &meeting);
            block->meeting.bits[warp] &= ~meeting.lanes;
            block->blocked.bits[warp] &= ~meeting.lanes;
        }
    }
}

void meetings_review(Block *block, bool by_force)
{
    for (unsigned warp = 0; warp < block->warps; warp++)
        if (block->meeting.bits[warp])
            review(block, warp, by_force);
}

void step_collective(Block *block, const Instr *instr)
{
    const Reg *masks = operand(block, instr, mask_operand(instr));
    Lanes waiting = {0};
    uint32_t incomplete = 0;
    use_mxcsr(block, instr->mxcsr);
    EACH_BIT(warp, block->mask->warps) {
        uint32_t lanes = block->mask->lanes.bits[warp];
        uint32_t absent = block->live.bits[warp] & ~lanes, members = 0;
        EACH_BIT(lane, !absent ? 0 : masks->step ? lanes : 1)
            members |= (uint32_t)reg_get(masks, warp * WARP + lane);
        if (members & absent) {
            waiting.bits[warp] = lanes;
            incomplete |= 1U << warp;
            continue;
        }
        Meeting meeting;
        start(&meeting, instr, warp);
        join(&meeting, block->frame, instr, lanes);
        instr->collective(block, &meeting);
    }
    if (incomplete)
        park(block, &waiting, block->frame, block->pc);
    EACH_BIT(warp, incomplete) {
        block->meeting.bits[warp] |= waiting.bits[warp];
        block->blocked.bits[warp] |= waiting.bits[warp];
        review(block, warp, false);
    }
}

void step_active_mask(Block *block, const Instr *instr)
{
    Reg *dest = operand(block, instr, 0);
    reg_open(block, dest);
    EACH_THREAD(thread, block)
        reg_put(dest, thread, block->mask->lanes.bits[thread / WARP]);
}

void warp_sync(Block *block, const Meeting *meeting)
{
    (void)block;
    (void)meeting;
}

void warp_shuffle(Block *block, const Meeting *meeting)
{
    enum { UP, DOWN, BUTTERFLY };
    uint64_t a[WARP], b[WARP], c[WARP], values[WARP], valid[WARP];
    unsigned dests = meeting->instr->dests, mode = meeting->instr->variant;
    meeting_read(meeting, dests, a);
    meeting_read(meeting, dests + 1, b);
    meeting_read(meeting, dests + 2, c);
    for (int lane = 0; lane < WARP; lane++) {
        int amount = b[lane] & 31, segment = c[lane] >> 8 & 31;
        int limit = (lane & segment) | (c[lane] & 31 & ~segment);
        int from = mode == UP          ? lane - amount
                   : mode == DOWN      ? lane + amount
                   : mode == BUTTERFLY ? lane ^ amount
                                       : (lane & segment) | (amount & ~segment);
        valid[lane] = mode == UP ? from >= limit : from <= limit;
        from = valid[lane] ? from : lane;
        values[lane] = meeting->lanes >> from & 1 ? a[from] : 0;
    }
    meeting_write(block, meeting, 0, values);
    if (dests > 1)
        meeting_write(block, meeting, 1, valid);
}

// The lanes that each lane's mask names, of those that are here.
static void read_members(const Meeting *meeting, uint64_t members[WARP])
{
    meeting_read(meeting, mask_operand(meeting->instr), members);
    for (size_t lane = 0; lane < WARP; lane++)
        members[lane] &= meeting->lanes;
}

void warp_vote(Block *block, const Meeting *meeting)
{
    enum { ALL, ANY, UNIFORM };
    uint64_t values[WARP], members[WARP], ballot = 0;
    unsigned mode = meeting->instr->variant;
    meeting_read(meeting, 1, values);
    read_members(meeting, members);
    for (size_t lane = 0; lane < WARP; lane++)
        ballot |= (values[lane] & 1) << lane;
    for (size_t lane = 0; lane < WARP; lane++) {
        uint64_t ayes = ballot & members[lane];
        bool all = ayes == members[lane];
        values[lane] = mode == ALL       ? all
                       : mode == ANY     ? ayes != 0
                       : mode == UNIFORM ? all || !ayes
                                         : ayes;
    }
    meeting_write(block, meeting, 0, values);
}

void warp_match(Block *block, const Meeting *meeting)
{
    uint64_t values[WARP], members[WARP], peers[WARP] = {0}, all[WARP] = {0};
    meeting_read(meeting, meeting->instr->dests, values);
    read_members(meeting, members);
    EACH_BIT(lane, meeting->lanes) {
        EACH_BIT(other, (uint32_t)members[lane])
            peers[lane] |= (uint64_t)(values[other] == values[lane]) << other;
        all[lane] = peers[lane] == members[lane];
        if (meeting->instr->variant && !all[lane])
            peers[lane] = 0;
    }
    meeting_write(block, meeting, 0, peers);
    if (meeting->instr->dests > 1)
        meeting_write(block, meeting, 1, all);
}

void warp_reduce(Block *block, const Meeting *meeting)
{
    const Instr *instr = meeting->instr;
    uint64_t values[WARP], members[WARP], results[WARP] = {0}, total = 0, done = 0;
    meeting_read(meeting, 1, values);
    read_members(meeting, members);
    EACH_BIT(lane, meeting->lanes) {
        uint32_t group = (uint32_t)members[lane] | 1U << lane;
        if (group != done) {
            total = values[lane];
            EACH_BIT(other, group & ~(1U << lane))
                total = atomic_result(instr->variant, instr->type, total, values[other], 0);
        }
        done = group;
        results[lane] = total;
    }
    meeting_write(block, meeting, 0, results);
}

void warp_elect(Block *block, const Meeting *meeting)
{
    uint64_t leaders[WARP], leads[WARP];
    read_members(meeting, leaders);
    for (size_t lane = 0; lane < WARP; lane++) {
        leaders[lane] = (uint64_t)__builtin_ctzll(leaders[lane] | 1ULL << lane);
        leads[lane] = leaders[lane] == lane;
    }
    meeting_write(block, meeting, 0, leaders);
    meeting_write(block, meeting, 1, leads);
}
