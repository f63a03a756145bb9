#include "engine/domain/liveness.h"

static uint64_t bit(IrReg reg)
{
    return reg && reg < 64 ? UINT64_C(1) << reg : 0;
}

static uint64_t live_before(const Function *function, uint32_t pc, const uint64_t *live)
{
    const IrInstr *instr = &function->instrs[pc];
    bool goes_on = instr->op != IR_JUMP && instr->op != IR_RETURN && instr->op != IR_THROW;
    uint64_t regs = (goes_on ? live[pc + 1] : 0) | (is_jump(instr) ? live[instr->number] : 0);
    regs = (regs & ~bit(instr->dst)) | bit(instr->a) | bit(instr->b);
    for (size_t i = 0; i < instr->args.count; i++)
        regs |= bit(instr_arg(function->unit, instr, i)->reg);
    return regs;
}

const uint64_t *find_live_regs(const Function *function, Arena *arena)
{
    uint64_t *live = ARENA_NEW(arena, uint64_t, function->ir->instrs.count + 1);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t pc = function->ir->instrs.count; pc-- > 0;) {
            uint64_t regs = live_before(function, pc, live);
            changed = changed || regs != live[pc];
            live[pc] = regs;
        }
    }
    return live;
}

typedef struct SlotUse {
    Span mentions;
    bool mentioned, declared, address_kept;
} SlotUse;

static void mention(SlotUse *use, uint32_t pc)
{
    use->mentions = (Span){use->mentioned ? use->mentions.first : pc, pc};
    use->mentioned = true;
}

// `held` maps each register to the slot whose address it holds, counted from 1.
static void scan_slot_uses(const Function *function, uint32_t pc, SlotUse *uses, uint32_t *held)
{
    const IrInstr *instr = &function->instrs[pc];
    if (instr->op == IR_SLOT || instr->op == IR_DECLARE) {
        SlotUse *use = &uses[instr->number + 1];
        use->declared = use->declared || (instr->op == IR_DECLARE && !use->mentioned);
        mention(use, pc);
    }
    mention(&uses[held[instr->a]], pc);
    if (instr->op != IR_LOAD && instr->op != IR_STORE)
        uses[held[instr->a]].address_kept = true;
    uses[held[instr->b]].address_kept = true;
    for (size_t i = 0; i < instr->args.count; i++)
        uses[held[instr_arg(function->unit, instr, i)->reg]].address_kept = true;
    if (instr->dst)
        held[instr->dst] = instr->op == IR_SLOT ? (uint32_t)instr->number + 1 : 0;
}

static Span life_of(const SlotUse *use, const Cfg *cfg, uint32_t end)
{
    // A declaration starts a new life, so nothing is kept from before it.
    Span life = {use->declared ? use->mentions.first + 1 : 0, use->mentions.last};
    uint32_t scope_end = end;
    for (size_t i = 0; i < cfg->loop_count; i++) {
        const Loop *loop = &cfg->loops[i];
        bool declared_inside = life.first > loop->head && life.first <= loop->latch;
        if (declared_inside && use->mentions.last <= loop->latch)
            scope_end = loop->latch - 1;
        else if (!declared_inside && life.last >= loop->head && life.last < loop->latch)
            life.last = loop->latch;
    }
    if (use->address_kept)
        life.last = scope_end > life.last ? scope_end : life.last;
    return life;
}

const Span *find_slot_lives(const Function *function, const Cfg *cfg, Arena *arena)
{
    uint32_t count = function->ir->slots.count;
    SlotUse *uses = xcalloc(count + 1, sizeof *uses);
    uint32_t *held = xcalloc(function->ir->reg_count + 1, sizeof *held);
    for (uint32_t pc = 0; pc < function->ir->instrs.count; pc++)
        scan_slot_uses(function, pc, uses, held);
    Span *lives = ARENA_NEW(arena, Span, count);
    for (uint32_t slot = 0; slot < count; slot++)
        lives[slot] = life_of(&uses[slot + 1], cfg, function->ir->instrs.count);
    free(held);
    free(uses);
    return lives;
}
