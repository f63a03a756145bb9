// Checked access to memory. A bad one is recorded and dropped, and ends the kernel only if it would
// on hardware.
#pragma once

#include "runtime/ptx/exec/block.h"

typedef struct Use {
    const Instr *instr;
    uint32_t thread;
    PtxSpace space; // generic, global, shared or local
    uint64_t address;
    uint32_t size, alignment;
    bool reads, writes;
} Use;

// The bytes of shared or global memory; null if the access is bad, or is to local memory.
unsigned char *memory_locate(Block *block, Use use);

// Copies to or from any space. A bad read gives zeros, and returns false.
bool memory_transfer(Block *block, Use use, void *buffer);

PtxRegion *memory_find_region(Block *block, uint64_t address);

// Whether the instruction's reads from a region must be of bytes that have a value.
static inline bool must_be_defined(const Block *block, const Instr *instr, const PtxRegion *region)
{
    return region->defined && !(instr->flags & (FLAG_ONLY_COPIES | FLAG_ORDERED)) &&
           !block->grid->launch->mistakes[PTX_UNINITIALIZED].happened;
}

static inline PtxRegion *memory_region(Block *block, const Instr *instr, uint64_t address)
{
    PtxRegion **hint = &block->regions[(uintptr_t)instr / sizeof *instr % REGION_HINTS];
    if (!*hint || address - (*hint)->start >= (*hint)->size)
        *hint = memory_find_region(block, address);
    return *hint;
}

// Turns a generic address into one in its own space.
static inline PtxSpace memory_space(PtxSpace space, uint64_t *address)
{
    if (space == PTX_GENERIC) {
        // A small negative index still belongs to the window.
        uint64_t window = (*address - SHARED_WINDOW + WINDOW_SIZE) / (2 * WINDOW_SIZE);
        space = window == 0 ? PTX_SHARED : window == 1 ? PTX_LOCAL : PTX_GLOBAL;
    }
    if (space != PTX_GLOBAL)
        *address = (uint32_t)*address;
    return space;
}

// An instruction's own access for one thread, at its first source plus its offset.
static inline Use use_of(const Block *block, const Instr *instr, uint32_t thread, uint32_t size,
                         bool writes)
{
    uint64_t address =
        reg_get(operand(block, instr, instr->dests), thread) + (uint64_t)instr->offset;
    return (Use){instr, thread, instr->space, address, size, size, !writes, writes};
}

// For a load or store whose enabled lanes all have one address.
void memory_load_one(Block *block, const Instr *instr);
void memory_store_one(Block *block, const Instr *instr);
