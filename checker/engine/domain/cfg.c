#include "engine/domain/cfg.h"

#include "engine/domain/liveness.h"
#include "link/types.h"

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

static void find_loops(const Function *function, Cfg *cfg, Arena *arena)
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
    cfg->loops = arena_copy(arena, loops.items, loops.count * sizeof(Loop));
    cfg->loop_count = loops.count;
    VEC_FREE(loops);
    free(latch_after);
}

const Cfg *cfg_of(const Function *function, Arena *arena)
{
    Cfg *cfg = ARENA_NEW(arena, Cfg, 1);
    cfg->is_target = find_targets(function, arena);
    find_loops(function, cfg, arena);
    cfg->live_regs = find_live_regs(function, arena);
    cfg->slot_lives = find_slot_lives(function, cfg, arena);
    cfg->intent = intent_of(function);
    return cfg;
}
