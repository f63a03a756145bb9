// A thread block in execution. Its threads are lanes: each instruction is applied to all those of
// the block that stand at it, under a mask. Nothing is kept on the C stack, so that a block that
// waits can be put aside for another.
#pragma once

#include "runtime/ptx/exec/steps.h"
#include "runtime/ptx/launch.h"

#include <pthread.h>

// Loops over the numbers of the bits that are set.
#define EACH_BIT(index, bits)                                                                      \
    for (uint32_t index##_rest = (bits), index;                                                    \
         index##_rest && (index = (uint32_t)__builtin_ctz(index##_rest) % 32, true);               \
         index##_rest &= index##_rest - 1)

// Loops over the enabled threads, by their number in the block.
#define EACH_THREAD(thread, block)                                                                 \
    for (uint32_t thread = next_thread((block)->mask, 0); thread < MAX_THREADS;                    \
         thread = next_thread((block)->mask, thread + 1))

// A set of the block's threads.
typedef struct Lanes {
    uint32_t bits[MAX_WARPS];
} Lanes;

typedef struct Mask {
    Lanes lanes;
    uint32_t warps;   // those with an enabled lane
    uint32_t partial; // those of them that also have an idle lane in the frame
    bool whole;       // no lane of the frame is idle
    bool everyone;    // nor of the block
    bool solid;       // it is a run of full warps
    uint64_t serial;  // differs for each mask
} Mask;

// What the addresses in a register look like, under one mask.
typedef struct Shape {
    uint64_t serial;
    uint64_t low, high;
    uint32_t any_bits; // the OR of them all
    int32_t stride;    // between neighbours within each full group of eight lanes, or -1
    bool linear;       // the same stride holds throughout a solid mask
} Shape;

// A register of all the lanes. One whose value is the same in all is uniform: it is stored for
// just one warp, and arithmetic on uniform registers is done for just that one.
struct Reg {
    unsigned char *at; // warp w's values are at + w * step
    uint32_t step;     // 0 if it is uniform
    uint16_t size;     // a RegSize
    bool temporary;
    unsigned char *lanes; // where it varies; the uniform warp lies just before
    Shape shape;
};

// The registers of a function, shared by all the lanes that called it from one frame.
typedef struct Frame {
    const Routine *routine;
    struct Frame *parent, *next;
    uint32_t depth, stack, stack_end; // its local memory
    Lanes live;                       // those within it or its callees
    const Instr **calls;              // where each came from
    Reg regs[];
} Frame;

// Lanes that wait for their turn at one place.
typedef struct Group {
    Frame *frame;
    const Instr *pc;
    Lanes lanes;
} Group;

typedef struct Barrier {
    Lanes arrived, waiting;
    uint32_t expected, trues, votes; // warps, or 0 for all; and for a reduction
} Barrier;

// What a launch's threads share.
typedef struct Grid {
    PtxLaunch *launch;
    pthread_mutex_t lock; // for the launch's regions and mistakes, and `workers`
    pthread_cond_t worker_left;
    unsigned workers, batch;
    uint64_t block_count;
    uint32_t workspace[2];
    _Atomic unsigned started;
    _Atomic uint64_t resident;
} Grid;

enum { BARRIER_COUNT = 16, REGION_HINTS = 64, SPARE_LISTS = 64, KNOWN_TEXTURES = 4 };

struct Block {
    const Instr *pc;
    const Instr *stop; // at or beyond this, other lanes may have a better claim
    Reg *regs;
    const Mask *mask; // `active`, or `guarded` for an instruction with a guard
    Frame *frame;
    uint32_t warps, threads, mxcsr;
    uint32_t budget; // of backward jumps, before the worker has a look around
    uint64_t serial;
    Mask active, guarded;

    Grid *grid;
    uint32_t id[3];
    uint64_t index;
    Lanes live, blocked, meeting, dozing; // those meeting are also blocked
    struct {
        Group *items;
        size_t count;
    } groups;
    Frame *frames, *spare[SPARE_LISTS];
    Barrier barriers[BARRIER_COUNT];
    uint32_t open_barriers;

    bool polled, saw_change;
    uint64_t seen, seen_before; // hashes of what the last two rounds of a loop polled
    uint32_t polling_rounds;

    unsigned char *shared;
    uint64_t shared_start, shared_end;
    uint32_t *local; // word w of thread t is at w * warps * WARP + t
    size_t local_words;
    PtxRegion *regions[REGION_HINTS];
    struct {
        uint64_t handle;
        PtxTexture texture;
    } textures[KNOWN_TEXTURES];
    _Alignas(64) unsigned char scratch[MAX_WARPS * SIZE_WIDE];
};

// Lanes of one warp that have met for a collective instruction, perhaps from several places.
struct Meeting {
    const Instr *instr;
    unsigned warp, count;
    uint32_t lanes;
    struct {
        Frame *frame;
        const Instr *instr;
        uint32_t lanes;
    } parties[WARP];
};

typedef enum BlockState { BLOCK_DONE, BLOCK_BUSY, BLOCK_WAITING } BlockState;

// schedule.c
Block *block_new(Grid *grid);
void block_free(Block *block);
void block_start(Block *block, uint64_t index);
BlockState block_run(Block *block);

// Takes lanes from the running ones, to go on at another place when their turn comes.
void park(Block *block, const Lanes *lanes, Frame *frame, const Instr *pc);
void fail(Block *block, PtxFault fault);
void fail_unsupported(Block *block, const char *what);
void note_poll(Block *block, uint64_t seen);

// frames.c
Frame *frame_enter(Block *block, const Routine *routine, Frame *parent); // null if too deep
void frame_leave(Block *block, Frame *frame, const Lanes *lanes);
void frames_free(Block *block);
void thread_position(const Block *block, uint32_t thread, uint32_t position[3]);

// registers.c. Before lanes of a register are written, it must be opened.
void reg_spread(const Block *block, Reg *reg);
void reg_set_uniform(Reg *reg, uint64_t value);
void reg_set_enabled(Block *block, Reg *reg, uint64_t value);
void reg_read_warp(const Reg *reg, unsigned warp, uint64_t values[WARP]);
void reg_write_warp(const Reg *reg, unsigned warp, uint32_t lanes, const uint64_t values[WARP]);

// barriers.c and warp.c. These let go of lanes whose wait is over, as when others have ended.
void barriers_review(Block *block);
void meetings_review(Block *block, bool by_force);
void mbarrier_complete(Block *block, const Instr *instr, uint32_t thread, PtxSpace space,
                       uint64_t address, uint64_t bytes);
void meeting_read(const Meeting *meeting, unsigned operand, uint64_t values[WARP]);
void meeting_write(Block *block, const Meeting *meeting, unsigned operand,
                   const uint64_t values[WARP]);

static inline Reg *operand(const Block *block, const Instr *instr, size_t index)
{
    return &block->regs[instr->operands[index]];
}

static inline void reg_open(const Block *block, Reg *reg)
{
    if (!reg->step && !reg->temporary)
        reg_spread(block, reg);
    reg->at = reg->lanes;
    reg->step = reg->size;
    reg->shape.serial = 0;
}

static inline uint64_t reg_get(const Reg *reg, uint32_t thread)
{
    const void *warp = reg->at + (size_t)(thread / WARP) * reg->step;
    if (reg->size == SIZE_PREDICATE)
        return *(const uint32_t *)warp >> thread % WARP & 1;
    return reg->size == SIZE_WIDE ? ((const uint64_t *)warp)[thread % WARP]
                                  : ((const uint32_t *)warp)[thread % WARP];
}

static inline void reg_put(const Reg *reg, uint32_t thread, uint64_t value)
{
    uint32_t *words = (void *)reg->lanes, bit = 1U << thread % WARP;
    if (reg->size == SIZE_WIDE)
        ((uint64_t *)words)[thread] = value;
    else if (reg->size == SIZE_NARROW)
        words[thread] = (uint32_t)value;
    else
        words[thread / WARP] = (words[thread / WARP] & ~bit) | (value & 1 ? bit : 0);
}

// The first enabled thread from one on, or MAX_THREADS.
static inline uint32_t next_thread(const Mask *mask, uint32_t from)
{
    uint32_t warp = from / WARP;
    if (warp >= MAX_WARPS)
        return MAX_THREADS;
    uint32_t here = mask->warps >> warp & 1 ? mask->lanes.bits[warp] >> from % WARP : 0;
    uint32_t later = mask->warps >> warp >> 1;
    if (here)
        return from + (uint32_t)__builtin_ctz(here);
    if (!later)
        return MAX_THREADS;
    warp += 1 + (uint32_t)__builtin_ctz(later);
    return warp * WARP + (uint32_t)__builtin_ctz(mask->lanes.bits[warp]);
}

static inline void use_mxcsr(Block *block, uint32_t mxcsr)
{
    if (mxcsr && mxcsr != block->mxcsr)
        __builtin_ia32_ldmxcsr(block->mxcsr = mxcsr);
}
