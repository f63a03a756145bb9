#include "beliefs/ownership.h"

enum { MAX_DEPTH = 200, MAX_COPIES = 3 };

static bool has_bit(const uint64_t *set, uint32_t bit)
{
    return set && bit && (set[bit / 64] >> bit % 64 & 1);
}

bool fills(const Ownership *ownership, const Function *function, HolderId holder)
{
    return has_bit(ownership->conducts[function->index].fills, ownership->holdings[holder].bit);
}

bool leaves_filled(const Ownership *ownership, const Function *function, HolderId holder)
{
    return has_bit(ownership->conducts[function->index].leaves, ownership->holdings[holder].bit);
}

bool empties(const Ownership *ownership, const Function *function, HolderId holder)
{
    return has_bit(ownership->conducts[function->index].empties, ownership->holdings[holder].bit);
}

size_t cleans_up(const Ownership *ownership, const Function *function, const HolderIds *group)
{
    size_t count = 0;
    for (size_t i = 0; ownership->conducts[function->index].fills && i < group->count; i++) {
        if (fills(ownership, function, group->items[i]))
            return 0;
        count += empties(ownership, function, group->items[i]);
    }
    return count;
}

static bool empties_any(const Ownership *ownership, const Function *function,
                        const HolderIds *holders)
{
    VEC_EACH(holder, *holders)
        if (empties(ownership, function, *holder))
            return true;
    return false;
}

Functions functions_emptying(const Ownership *ownership, const HolderIds *holders)
{
    Functions work = {0}, found = {0};
    Map seen = {0};
    VEC_EACH(holder, *holders)
        VEC_EACH(release, ownership->holdings[*holder].releases)
            VEC_PUSH(work, release->function->symbol->body);
    for (size_t next = 0; next < work.count; next++) {
        Function *function = work.items[next];
        if ((*map_slot(&seen, &function->index, sizeof function->index))++ ||
            !empties_any(ownership, function, holders))
            continue;
        VEC_PUSH(found, function);
        VEC_EACH(caller, function->callers)
            VEC_PUSH(work, *caller);
    }
    VEC_FREE(work);
    map_free(&seen);
    return found;
}

static bool is_taken_within(const Ownership *ownership, HolderId holder, int depth)
{
    VEC_EACH(id, ownership->holdings[holder].copies) {
        const Holding *copy = &ownership->holdings[*id];
        VEC_EACH(release, copy->releases)
            if (releases_resource(release->effect))
                return true;
        if (copy->kept || copy->passed || (depth > 1 && is_taken_within(ownership, *id, depth - 1)))
            return true;
    }
    return false;
}

bool is_handed_over(const Ownership *ownership, HolderId holder)
{
    return ownership->holdings[holder].kept || is_taken_within(ownership, holder, MAX_COPIES);
}

bool is_called_from_outside(const Function *function)
{
    const Symbol *symbol = function->symbol;
    return !function->callers.count || symbol->address_taken || symbol->ir->selector ||
           is_destructor(function);
}

static void add_copy(Ownership *ownership, HolderId from, HolderId to)
{
    HolderIds *copies = &ownership->holdings[from].copies;
    VEC_EACH(known, *copies)
        if (*known == to)
            return;
    if (from != to)
        VEC_PUSH(*copies, to);
}

// The same fresh resource may be put in a second place, or given back on the spot.
static void note_making(Ownership *ownership, const Function *function, const Effect *making)
{
    Holding *holding = &ownership->holdings[making->target.holder];
    VEC_PUSH(holding->makes, (EffectSite){function, making});
    VEC_EACH(other, summary_of(ownership->effects, function)->effects) {
        if (other == making || !other->value.fresh.maker ||
            other->value.fresh.at != making->value.fresh.at)
            continue;
        if (other->kind == EFFECT_STORE && other->target.holder)
            add_copy(ownership, making->target.holder, other->target.holder);
        else if (other->kind == EFFECT_STORE || other->kind == EFFECT_KEEP ||
                 (releases_resource(other) && other->at > making->at))
            holding->kept = true;
    }
}

static void note_store(Ownership *ownership, const Function *function, const Effect *store)
{
    Holding *target = &ownership->holdings[store->target.holder];
    if (store->value.holder && store->target.holder && store->value.loads)
        add_copy(ownership, store->value.holder, store->target.holder);
    if (!store->target.holder)
        return;
    if (store->value.fresh.maker)
        target->kinds |= 1U << api_product(store->value.fresh.maker).kind;
    else if (!store->value.constant && store->value.holder != store->target.holder)
        target->given_others = true;
    target->counts_devices |= store->value.device_count;
    target->follows_current |= store->value.current_device;
    if (fills_holder(store))
        note_making(ownership, function, store);
}

static bool releases_anything(const Summary *summary)
{
    VEC_EACH(effect, summary->effects)
        if (effect->kind == EFFECT_RELEASE && effect->value.holder)
            return true;
    return false;
}

// Device memory is passed to unseen launchers all the time. That is taken for a release only in a
// function that releases other things, or if the call takes little else.
static bool may_release(const Function *function, const Effect *pass, bool cleans)
{
    return cleans || is_destructor(function) || function->instrs[pass->at].args.count <= 2;
}

static void note_effects(Ownership *ownership, const Function *function)
{
    const Summary *summary = summary_of(ownership->effects, function);
    bool cleans = releases_anything(summary);
    VEC_EACH(effect, summary->effects) {
        Holding *holding = &ownership->holdings[effect->value.holder];
        if (effect->kind == EFFECT_STORE)
            note_store(ownership, function, effect);
        else if (effect->kind == EFFECT_RELEASE && effect->value.holder)
            VEC_PUSH(holding->releases, (EffectSite){function, effect});
        holding->filled_unseen |= effect->kind == EFFECT_PASS && !effect->value.loads;
        holding->kept |= effect->kind == EFFECT_KEEP;
        holding->passed |= effect->kind == EFFECT_PASS && may_release(function, effect, cleans);
        if (effect->kind == EFFECT_SELECT && effect->value.holder)
            holding->is_device = ownership->holdings[effect->value.member].is_device = true;
    }
    ownership->holdings[0].is_device = false;
}

static bool holds_resource(const Holding *holding)
{
    VEC_EACH(release, holding->releases)
        if (releases_resource(release->effect))
            return true;
    return holding->makes.count;
}

static void form_groups(Ownership *ownership)
{
    Map groups = {0};
    uint32_t bits = 1;
    for (HolderId id = 1; id < ownership->effects->holders.count; id++) {
        if (!holds_resource(&ownership->holdings[id]))
            continue;
        const char *name = holder_of(ownership->effects, id)->group;
        void **slot = map_pointer_slot(&groups, name, strlen(name));
        if (!*slot) {
            *slot = ARENA_NEW(&ownership->arena, HolderIds, 1);
            VEC_PUSH(ownership->groups, *slot);
        }
        HolderIds *group = *slot;
        VEC_PUSH(*group, id);
        ownership->holdings[id].group = group;
        ownership->holdings[id].bit = bits++;
    }
    ownership->words = bits / 64 + 1;
    map_free(&groups);
}

static Conduct *conduct_to_edit(Ownership *ownership, const Function *function)
{
    Conduct *conduct = &ownership->conducts[function->index];
    if (!conduct->fills) {
        uint64_t *sets = ARENA_NEW(&ownership->arena, uint64_t, 3 * ownership->words);
        *conduct = (Conduct){sets, sets + ownership->words, sets + 2 * ownership->words};
    }
    return conduct;
}

// Whether an instruction lies in a block that gives up, or after the function's ordinary return:
//
//     if (cudaMalloc(&s->b, n)) { cudaFree(s->a); return -1; }
//
// A release there does not undo what the function has made before.
static bool is_on_way_out(const Function *function, uint32_t at)
{
    uint32_t skipped_until = 0;
    bool gives_up = false;
    for (uint32_t pc = 0; pc < at; pc++) {
        const IrInstr *instr = &function->instrs[pc];
        if (instr->op == IR_RETURN && pc >= skipped_until)
            return true;
        if (instr->op != IR_BRANCH)
            continue;
        uint32_t end = (uint32_t)instr->number;
        while (end > pc + 1 && function->instrs[end - 1].op == IR_LEAVE)
            end--;
        IrOp last = function->instrs[end - 1].op;
        gives_up = gives_up || (end > at && (last == IR_RETURN || last == IR_THROW));
        // A goto has a place in the source, and the jump over an else has none.
        bool has_else = last == IR_JUMP && !function->instrs[end - 1].place &&
                        function->instrs[end - 1].number > instr->number;
        uint32_t reach =
            has_else ? (uint32_t)function->instrs[end - 1].number : (uint32_t)instr->number;
        skipped_until = reach > skipped_until ? reach : skipped_until;
    }
    return gives_up;
}

static void apply_word(Conduct *conduct, size_t word, Conduct change, size_t from, bool gives_up)
{
    uint64_t emptied = change.empties[from] & ~(gives_up ? conduct->leaves[word] : 0);
    conduct->fills[word] |= change.fills[from];
    conduct->leaves[word] = (conduct->leaves[word] & ~emptied) | change.leaves[from];
    conduct->empties[word] = (conduct->empties[word] & ~change.leaves[from]) | emptied;
}

static bool undoes(const Ownership *ownership, const Conduct *own, const uint64_t *emptied)
{
    for (size_t word = 0; word < ownership->words; word++)
        if (own->leaves[word] & emptied[word])
            return true;
    return false;
}

static void apply_effect(Ownership *ownership, const Function *function, const Effect *effect)
{
    bool fills_it = fills_holder(effect);
    uint32_t bit = ownership->holdings[fills_it ? effect->target.holder : effect->value.holder].bit;
    if (!bit || (!fills_it && !releases_resource(effect)))
        return;
    Conduct *conduct = conduct_to_edit(ownership, function);
    uint64_t set = UINT64_C(1) << bit % 64, none = 0;
    Conduct change = fills_it ? (Conduct){&set, &set, &none} : (Conduct){&none, &none, &set};
    apply_word(conduct, bit / 64, change, 0,
               !fills_it && has_bit(conduct->leaves, bit) && is_on_way_out(function, effect->at));
}

static void find_conduct(Ownership *ownership, const Function *function, int depth);

static void apply_callee(Ownership *ownership, const Function *function, uint32_t at,
                         const Function *callee, int depth)
{
    find_conduct(ownership, callee, depth + 1);
    Conduct change = ownership->conducts[callee->index];
    if (!change.fills || callee == function)
        return;
    Conduct *conduct = conduct_to_edit(ownership, function);
    bool gives_up = undoes(ownership, conduct, change.empties) && is_on_way_out(function, at);
    for (size_t word = 0; word < ownership->words; word++)
        apply_word(conduct, word, change, word, gives_up);
}

static void apply_call(Ownership *ownership, const Function *function, uint32_t at, int depth)
{
    const IrInstr *call = &function->instrs[at];
    const Function *body = program_call_body(function->unit, call);
    if (body)
        apply_callee(ownership, function, at, body, depth);
    for (size_t i = 0; !body && (call->flags & IR_VIRTUAL) && i < function->callees.count; i++)
        if (same_selector(function->callees.items[i]->symbol,
                          function->unit->symbols[call->number]))
            apply_callee(ownership, function, at, function->callees.items[i], depth);
}

static void find_conduct(Ownership *ownership, const Function *function, int depth)
{
    if (ownership->done[function->index] || depth > MAX_DEPTH)
        return;
    ownership->done[function->index] = true;
    const Summary *summary = summary_of(ownership->effects, function);
    size_t next = 0;
    for (uint32_t at = 0; at < function->ir->instrs.count; at++) {
        if (function->instrs[at].op == IR_CALL)
            apply_call(ownership, function, at, depth);
        for (; next < summary->effects.count && summary->effects.items[next].at == at; next++)
            apply_effect(ownership, function, &summary->effects.items[next]);
    }
}

Ownership ownership_find(const Program *program, const Effects *effects)
{
    Ownership ownership = {.effects = effects};
    ownership.holdings = ARENA_NEW(&ownership.arena, Holding, effects->holders.count);
    ownership.conducts = ARENA_NEW(&ownership.arena, Conduct, program->functions.count);
    ownership.done = ARENA_NEW(&ownership.arena, bool, program->functions.count);
    VEC_EACH(function, program->functions)
        note_effects(&ownership, *function);
    form_groups(&ownership);
    for (size_t i = 0; ownership.groups.count && i < program->functions.count; i++)
        find_conduct(&ownership, program->functions.items[i], 0);
    return ownership;
}

void ownership_free(Ownership *ownership)
{
    for (size_t id = 0; id < ownership->effects->holders.count; id++) {
        VEC_FREE(ownership->holdings[id].makes);
        VEC_FREE(ownership->holdings[id].releases);
        VEC_FREE(ownership->holdings[id].copies);
    }
    VEC_EACH(group, ownership->groups)
        VEC_FREE(**group);
    VEC_FREE(ownership->groups);
    arena_free(&ownership->arena);
}
