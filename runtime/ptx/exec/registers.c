// Reading and writing registers, and arithmetic a lane at a time.
#include "runtime/ptx/exec/block.h"

void reg_spread(const Block *block, Reg *reg)
{
    for (size_t warp = 0; warp < block->warps; warp++) {
        if (reg->size == SIZE_PREDICATE)
            memcpy(reg->lanes + warp * SIZE_PREDICATE, reg->at, SIZE_PREDICATE);
        else
            memcpy(reg->lanes + warp * reg->size, reg->at, reg->size);
    }
}

void reg_set_uniform(Reg *reg, uint64_t value)
{
    void *warp = reg->at = reg->lanes - reg->size;
    reg->step = 0;
    if (reg->size == SIZE_PREDICATE)
        *(uint32_t *)warp = value & 1 ? UINT32_MAX : 0;
    else if (reg->size == SIZE_NARROW)
        for (size_t lane = 0; lane < WARP; lane++)
            ((uint32_t *)warp)[lane] = (uint32_t)value;
    else
        for (size_t lane = 0; lane < WARP; lane++)
            ((uint64_t *)warp)[lane] = value;
}

void reg_set_enabled(Block *block, Reg *reg, uint64_t value)
{
    if (reg->temporary || block->mask->whole) {
        reg_set_uniform(reg, value);
        return;
    }
    uint64_t values[WARP];
    for (size_t lane = 0; lane < WARP; lane++)
        values[lane] = value;
    reg_open(block, reg);
    EACH_BIT(warp, block->mask->warps)
        reg_write_warp(reg, warp, block->mask->lanes.bits[warp], values);
}

void reg_read_warp(const Reg *reg, unsigned warp, uint64_t values[restrict WARP])
{
    const uint32_t *words = (const void *)(reg->at + (size_t)warp * reg->step);
    if (reg->size == SIZE_WIDE)
        memcpy(values, words, SIZE_WIDE);
    else if (reg->size == SIZE_NARROW)
        for (size_t lane = 0; lane < WARP; lane++)
            values[lane] = words[lane];
    else
        for (size_t lane = 0; lane < WARP; lane++)
            values[lane] = *words >> lane & 1;
}

void reg_write_warp(const Reg *reg, unsigned warp, uint32_t lanes,
                    const uint64_t values[restrict WARP])
{
    uint32_t *words = (void *)(reg->lanes + (size_t)warp * reg->size);
    if (lanes != UINT32_MAX || reg->size == SIZE_PREDICATE)
        EACH_BIT(lane, lanes)
            reg_put(reg, warp * WARP + lane, values[lane]);
    else if (reg->size == SIZE_WIDE)
        memcpy(words, values, SIZE_WIDE);
    else
        for (size_t lane = 0; lane < WARP; lane++)
            words[lane] = (uint32_t)values[lane];
}

void step_scalar(Block *block, const Instr *instr)
{
    const Reg *sources[4];
    Reg *dest = operand(block, instr, 0),
        *second = instr->dests > 1 ? operand(block, instr, 1) : NULL;
    uint32_t varies = 0;
    for (size_t i = 0; i < 4; i++) {
        sources[i] = i < instr->sources ? operand(block, instr, instr->dests + i) : block->regs;
        varies |= sources[i]->step;
    }
    use_mxcsr(block, instr->mxcsr);
    if (!varies) {
        Values values = {reg_get(sources[0], 0), reg_get(sources[1], 0), reg_get(sources[2], 0),
                         reg_get(sources[3], 0), 0};
        reg_set_enabled(block, dest, instr->scalar(instr, &values));
        if (second)
            reg_set_enabled(block, second, values.second);
        return;
    }
    reg_open(block, dest);
    if (second)
        reg_open(block, second);
    uint64_t in[4][WARP], out[2][WARP];
    memset(in + instr->sources, 0, (4U - instr->sources) * sizeof in[0]);
    EACH_BIT(warp, block->mask->warps) {
        uint32_t lanes = block->mask->lanes.bits[warp];
        for (size_t i = 0; i < instr->sources; i++)
            reg_read_warp(sources[i], warp, in[i]);
        EACH_BIT(lane, lanes) {
            Values values = {in[0][lane], in[1][lane], in[2][lane], in[3][lane], 0};
            out[0][lane] = instr->scalar(instr, &values);
            out[1][lane] = values.second;
        }
        reg_write_warp(dest, warp, lanes, out[0]);
        if (second)
            reg_write_warp(second, warp, lanes, out[1]);
    }
}
