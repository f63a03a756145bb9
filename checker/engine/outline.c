#include "engine/outline.h"

#include "engine/types.h"

enum { CALLEE_DEPTH = 2 }; // how far to look for a function's pushes and pops

static bool instr_reaches_cuda(const Unit *unit, const IrInstr *instr)
{
    if (instr->op != IR_CALL)
        return instr->op == IR_LAUNCH;
    const ApiFunction *row = program_call_api(unit, instr);
    if (row)
        return api_library(row) != LIBRARY_HOST;
    const Function *callee = unit->symbols[instr->number]->body;
    return callee && callee->reaches_cuda;
}

static bool is_jump(const IrInstr *instr)
{
    return instr->op == IR_JUMP || instr->op == IR_BRANCH;
}

static const bool *find_targets(const Function *function, Arena *arena)
{
    bool *is_target = ARENA_NEW(arena, bool, function->ir->instrs.count + 1);
    for (size_t i = 0; i < function->ir->instrs.count; i++)
        if (is_jump(&function->instrs[i]))
            is_target[function->instrs[i].number] = true;
    IrRange handlers = function->ir->handlers;
    for (size_t i = 0; i < handlers.count; i++)
        is_target[function->unit->ir->handlers.items[handlers.first + i].target] = true;
    return is_target;
}

// Library code that is given the program's objects may construct, destroy or call them.
static bool may_call_back(const Unit *unit, const IrInstr *call)
{
    if (call->op != IR_CALL || unit->symbols[call->number]->body)
        return false;
    for (size_t i = 0; i < call->args.count; i++) {
        const Type *type = &unit->types[instr_arg(unit, call, i)->type];
        if (type_is(type->element, IR_TYPE_OTHER) ||
            type_reaches_cuda(is_aggregate(type) ? type : type->element))
            return true;
    }
    return false;
}

static Loop describe_loop(const Function *function, uint32_t head, uint32_t latch)
{
    Loop loop = {head, latch, false, false};
    for (uint32_t pc = head; pc <= latch; pc++) {
        const IrInstr *instr = &function->instrs[pc];
        bool hidden_callee = instr->op == IR_CALL && (!instr->number || instr->flags & IR_VIRTUAL);
        bool destroys = instr->op == IR_DEFER || instr->op == IR_DELETE;
        bool runs_members = destroys ? type_reaches_cuda(&function->unit->types[instr->type])
                                     : may_call_back(function->unit, instr);
        if (instr_reaches_cuda(function->unit, instr) || hidden_callee ||
            (runs_members && function->reaches_cuda))
            loop.reaches_cuda = true;
        if (instr->op == IR_BRANCH && instr->number > latch)
            loop.has_test = true;
    }
    return loop;
}

static void find_loops(const Function *function, Outline *outline, Arena *arena)
{
    uint32_t count = function->ir->instrs.count;
    uint32_t *latch_after = xcalloc(count, sizeof *latch_after); // by head, counted from 1
    for (uint32_t pc = 0; pc < count; pc++)
        if (function->instrs[pc].op == IR_JUMP && function->instrs[pc].number <= pc)
            latch_after[function->instrs[pc].number] = pc + 1;
    VEC(Loop) loops = {0};
    for (uint32_t head = 0; head < count; head++) {
        if (!latch_after[head])
            continue;
        // Nested loops can share a head, as in `do { while (...) ... } while (...)`.
        for (uint32_t pc = latch_after[head]; pc-- > head;)
            if (function->instrs[pc].op == IR_JUMP && function->instrs[pc].number == head)
                VEC_PUSH(loops, describe_loop(function, head, pc));
    }
    outline->loops = arena_copy(arena, loops.items, loops.count * sizeof(Loop));
    outline->loop_count = loops.count;
    VEC_FREE(loops);
    free(latch_after);
}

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

static const uint64_t *find_live_regs(const Function *function, Arena *arena)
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

static Span life_of(const SlotUse *use, const Outline *outline, uint32_t end)
{
    // A declaration starts a new life, so nothing is kept from before it.
    Span life = {use->declared ? use->mentions.first + 1 : 0, use->mentions.last};
    uint32_t scope_end = end;
    for (size_t i = 0; i < outline->loop_count; i++) {
        const Loop *loop = &outline->loops[i];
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

static const Span *find_slot_lives(const Function *function, const Outline *outline, Arena *arena)
{
    uint32_t count = function->ir->slots.count;
    SlotUse *uses = xcalloc(count + 1, sizeof *uses);
    uint32_t *held = xcalloc(function->ir->reg_count + 1, sizeof *held);
    for (uint32_t pc = 0; pc < function->ir->instrs.count; pc++)
        scan_slot_uses(function, pc, uses, held);
    Span *lives = ARENA_NEW(arena, Span, count);
    for (uint32_t slot = 0; slot < count; slot++)
        lives[slot] = life_of(&uses[slot + 1], outline, function->ir->instrs.count);
    free(held);
    free(uses);
    return lives;
}

static bool calls_row_with(const Function *function, ApiTrait trait, int depth)
{
    for (size_t i = 0; function->reaches_cuda && i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        if (instr->op != IR_CALL)
            continue;
        const ApiFunction *row = program_call_api(function->unit, instr);
        const Function *callee = function->unit->symbols[instr->number]->body;
        // Destroying a context on an error path does not show that pushing it is not the job.
        if (row ? api_has(row, trait) && !api_has(row, API_RELEASES)
                : callee && depth > 1 && calls_row_with(callee, trait, depth - 1) &&
                      !calls_row_with(callee, trait == API_POPS ? API_PUSHES : API_POPS, 1))
            return true;
    }
    return false;
}

static bool mentions_unloading(const Function *function, int depth)
{
    for (size_t i = 0; i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        if (instr->op == IR_CONST && instr->text &&
            api_is_unloading_status(ir_string(function->unit->ir, instr->text)))
            return true;
    }
    VEC_EACH(callee, function->callees)
        if (depth > 1 && mentions_unloading(*callee, depth - 1))
            return true;
    return false;
}

const Outline *outline_of(const Function *function, Arena *arena)
{
    Outline *outline = ARENA_NEW(arena, Outline, 1);
    outline->is_target = find_targets(function, arena);
    find_loops(function, outline, arena);
    outline->live_regs = find_live_regs(function, arena);
    outline->slot_lives = find_slot_lives(function, outline, arena);
    outline->pushes_and_pops = calls_row_with(function, API_POPS, CALLEE_DEPTH) &&
                               calls_row_with(function, API_PUSHES, CALLEE_DEPTH);
    outline->knows_unloading = function->reaches_cuda && mentions_unloading(function, CALLEE_DEPTH);
    return outline;
}
