// Which lanes of a block run next: those in the deepest call, and there at the earliest
// instruction. Lanes that are found to be spinning doze until no others can run.
#include "runtime/base/alloc.h"
#include "runtime/base/hash.h"
#include "runtime/ptx/exec/block.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

enum { JUMPS_PER_TURN = 512, POLLS_PER_TURN = 256 };

Block *block_new(Grid *grid)
{
    const PtxLaunch *launch = grid->launch;
    Block *block = aligned_alloc(_Alignof(Block), sizeof *block);
    if (!block)
        give_up("out of memory");
    memset(block, 0, offsetof(Block, scratch));
    block->grid = grid;
    block->threads = launch->block[0] * launch->block[1] * launch->block[2];
    block->warps = (block->threads + WARP - 1) / WARP;
    block->shared_start = launch->kernel->shared_start;
    block->shared_end = launch->kernel->dynamic_start + launch->dynamic_shared;
    block->shared = allocate(block->shared_end);
    return block;
}

void block_free(Block *block)
{
    frames_free(block);
    free(block->groups.items);
    free(block->shared);
    free(block->local);
    free(block);
}

void fail(Block *block, PtxFault fault)
{
    PtxFault none = PTX_NO_FAULT;
    atomic_compare_exchange_strong(&block->grid->launch->fault, &none, fault);
    block->stop = NULL;
}

void fail_unsupported(Block *block, const char *what)
{
    PtxLaunch *launch = block->grid->launch;
    pthread_mutex_lock(&block->grid->lock);
    if (!launch->unsupported[0])
        snprintf(launch->unsupported, sizeof launch->unsupported, "%s", what);
    pthread_mutex_unlock(&block->grid->lock);
    fail(block, PTX_UNSUPPORTED);
}

static void describe(Block *block, Mask *mask)
{
    const Lanes *live = &block->frame->live;
    uint32_t warps = 0, partial = 0, idle = 0, elsewhere = 0, gaps = 0;
    for (unsigned warp = 0; warp < block->warps; warp++) {
        uint32_t bits = mask->lanes.bits[warp];
        warps |= (uint32_t)(bits != 0) << warp;
        partial |= (uint32_t)(bits != live->bits[warp]) << warp;
        idle |= bits ^ live->bits[warp];
        elsewhere |= bits ^ block->live.bits[warp];
        gaps |= bits ? ~bits : 0;
    }
    mask->warps = warps;
    mask->partial = partial & warps;
    mask->whole = !idle;
    mask->everyone = !elsewhere;
    mask->solid = !gaps && !((warps + (warps & -warps)) & warps);
    mask->serial = ++block->serial;
}

void park(Block *block, const Lanes *lanes, Frame *frame, const Instr *pc)
{
    Group *group = block->groups.items, *end = group + block->groups.count;
    while (group < end && (group->pc != pc || group->frame != frame))
        group++;
    if (group == end) {
        group = &block->groups.items[block->groups.count++];
        *group = (Group){.frame = frame, .pc = pc};
    }
    for (unsigned warp = 0; warp < block->warps; warp++) {
        uint32_t bits = lanes->bits[warp]; // they may be the active ones themselves
        group->lanes.bits[warp] |= bits;
        block->active.lanes.bits[warp] &= ~bits;
    }
    block->stop = NULL;
}

static bool any(const Block *block, const Lanes *lanes)
{
    uint32_t bits = 0;
    for (unsigned warp = 0; warp < block->warps; warp++)
        bits |= lanes->bits[warp];
    return bits;
}

static bool can_run(const Block *block, const Group *group)
{
    uint32_t bits = 0;
    for (unsigned warp = 0; warp < block->warps; warp++)
        bits |= group->lanes.bits[warp] & ~block->blocked.bits[warp] & ~block->dozing.bits[warp];
    return bits;
}

static bool pick(Block *block)
{
    Group *best = NULL, *end = block->groups.items + block->groups.count;
    for (Group *group = block->groups.items; group < end; group++)
        if ((!best || group->frame->depth > best->frame->depth ||
             (group->frame->depth == best->frame->depth &&
              (uintptr_t)group->pc < (uintptr_t)best->pc)) &&
            can_run(block, group))
            best = group;
    if (!best)
        return false;
    block->frame = best->frame;
    block->regs = best->frame->regs;
    block->pc = best->pc;
    block->stop = best->frame->routine->code.items + best->frame->routine->code.count + 1;
    for (const Group *group = block->groups.items; group < end; group++)
        if (group->frame == best->frame && group->pc > best->pc && group->pc < block->stop &&
            can_run(block, group))
            block->stop = group->pc;
    for (unsigned warp = 0; warp < block->warps; warp++) {
        uint32_t held = block->blocked.bits[warp] | block->dozing.bits[warp];
        block->active.lanes.bits[warp] = best->lanes.bits[warp] & ~held;
        best->lanes.bits[warp] &= held;
    }
    if (!any(block, &best->lanes))
        *best = block->groups.items[--block->groups.count];
    describe(block, &block->active);
    block->mask = &block->active;
    return true;
}

static void run_guarded(Block *block, const Instr *instr)
{
    const Reg *guard = &block->regs[instr->guard];
    uint32_t flip = instr->inverts_guard ? UINT32_MAX : 0, enabled = 0, disabled = 0;
    if (!guard->step) {
        if (*(const uint32_t *)guard->at != flip)
            instr->step(block, instr);
        return;
    }
    for (unsigned warp = 0; warp < block->warps; warp++) {
        uint32_t holds = ((const uint32_t *)guard->at)[warp] ^ flip;
        uint32_t active = block->active.lanes.bits[warp];
        enabled |= block->guarded.lanes.bits[warp] = active & holds;
        disabled |= active & ~holds;
    }
    if (!enabled)
        return;
    if (disabled) {
        if (!(instr->flags & FLAG_BRANCH))
            describe(block, &block->guarded);
        block->mask = &block->guarded;
    }
    instr->step(block, instr);
    block->mask = &block->active;
}

static void run_lanes(Block *block)
{
    do {
        const Instr *instr = block->pc++;
        if (instr->guard)
            run_guarded(block, instr);
        else
            instr->step(block, instr);
    } while ((uintptr_t)block->pc < (uintptr_t)block->stop);
    if (any(block, &block->active.lanes))
        park(block, &block->active.lanes, block->frame, block->pc);
}

void block_start(Block *block, uint64_t index)
{
    const PtxLaunch *launch = block->grid->launch;
    const Routine *routine = launch->kernel->routine;
    block->index = index;
    block->id[0] = (uint32_t)(index % launch->grid[0]);
    block->id[1] = (uint32_t)(index / launch->grid[0] % launch->grid[1]);
    block->id[2] = (uint32_t)(index / launch->grid[0] / launch->grid[1]);
    for (unsigned warp = 0; warp < block->warps; warp++)
        block->live.bits[warp] = UINT32_MAX;
    block->live.bits[block->warps - 1] >>= block->warps * WARP - block->threads;
    EACH_BIT(id, block->open_barriers)
        block->barriers[id] = (Barrier){0};
    block->open_barriers = 0;
    block->seen = block->seen_before = 0;
    if (!block->groups.items &&
        !(block->groups.items = malloc((block->threads + 1) * sizeof(Group))))
        give_up("out of memory");
    Frame *frame = frame_enter(block, routine, NULL);
    if (!frame)
        return;
    frame->live = block->live;
    park(block, &block->live, frame, routine->code.items);
}

// No lane can run. A warp's lanes that wait for ones that will never come go on without them,
// which is what hardware mostly does with a mask that names too many.
static bool break_deadlock(Block *block)
{
    for (int by_force = 0; by_force < 2; by_force++) {
        meetings_review(block, by_force);
        for (size_t i = 0; i < block->groups.count; i++)
            if (can_run(block, &block->groups.items[i]))
                return true;
        if (any(block, &block->dozing))
            return false;
    }
    fail(block, PTX_DEADLOCK);
    return true;
}

BlockState block_run(Block *block)
{
    block->budget = JUMPS_PER_TURN;
    block->saw_change = false;
    block->mxcsr = __builtin_ia32_stmxcsr();
    while (block->groups.count && !block->grid->launch->fault) {
        if (!block->budget)
            return BLOCK_BUSY;
        if (pick(block)) {
            run_lanes(block);
        } else if (!break_deadlock(block)) {
            block->dozing = (Lanes){0};
            return block->saw_change ? BLOCK_BUSY : BLOCK_WAITING;
        }
    }
    return BLOCK_DONE;
}

void note_poll(Block *block, uint64_t seen)
{
    block->polled = true;
    block->seen = mix(block->seen, seen);
}

// A loop is spinning if a round of it polls the same values as the last.
static bool should_doze(Block *block)
{
    bool same = block->seen == block->seen_before;
    block->seen_before = block->seen;
    block->seen = block->polled = 0;
    if (same || ++block->polling_rounds % POLLS_PER_TURN)
        return same;
    block->saw_change = true;
    return true;
}

void step_branch(Block *block, const Instr *instr)
{
    const Instr *target = block->frame->routine->code.items + instr->target;
    bool dozes = false;
    if (target <= instr) {
        dozes = block->polled && should_doze(block);
        if (block->budget && !--block->budget)
            block->stop = NULL;
    }
    for (unsigned warp = 0; dozes && warp < block->warps; warp++)
        block->dozing.bits[warp] |= block->mask->lanes.bits[warp];
    if (block->mask == &block->active && !dozes)
        block->pc = target;
    else
        park(block, &block->mask->lanes, block->frame, target);
}

void step_exit(Block *block, const Instr *instr)
{
    (void)instr;
    Lanes ending = block->mask->lanes;
    for (unsigned warp = 0; warp < block->warps; warp++) {
        block->live.bits[warp] &= ~ending.bits[warp];
        block->active.lanes.bits[warp] &= ~ending.bits[warp];
    }
    for (Frame *frame = block->frame; frame; frame = frame->parent)
        frame_leave(block, frame, &ending);
    barriers_review(block);
    block->stop = NULL;
}

void step_trap(Block *block, const Instr *instr)
{
    (void)instr;
    fail(block, PTX_TRAP);
}

void step_unsupported(Block *block, const Instr *instr)
{
    fail_unsupported(block, instr->detail);
}

void step_sleep(Block *block, const Instr *instr)
{
    (void)instr;
    note_poll(block, 0);
}

// The clock runs in real time, at an H100's 1,980 MHz.
void step_clock(Block *block, const Instr *instr)
{
    enum { CLOCK_HI = 2, TIMER, TIMER_HI = 5 };
    struct timespec now;
    clock_gettime(instr->variant >= TIMER ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
    uint64_t time = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    if (instr->variant < TIMER)
        time = time * 2 - time / 50;
    if (instr->variant == CLOCK_HI || instr->variant == TIMER_HI)
        time >>= 32;
    reg_set_enabled(block, operand(block, instr, 0), time);
    note_poll(block, 0);
}
