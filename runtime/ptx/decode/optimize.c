// Drops copies of constants, and lets short-lived values share a few registers that stay in cache.
#include "runtime/base/alloc.h"
#include "runtime/ptx/decode/decoder.h"

// What the code does with a register.
typedef struct Usage {
    uint32_t writes, reads;
    uint32_t stretch;         // of straight-line code, in which it is written
    uint32_t last;            // the instruction that last names it
    bool escapes;             // it is needed outside that stretch
    bool computed_on, staged; // read other than to be stored; stored to shared memory
    RegId alias, number;
} Usage;

static size_t operand_count(const Instr *instr)
{
    return (size_t)instr->dests + instr->sources;
}

// `mov.u32 %r1, %tid.x` goes, if nothing else writes %r1, and its readers read %tid.x.
static void forward_constants(Routine *routine, Usage *usage)
{
    Instr *code = routine->code.items;
    uint32_t *moved = allocate(routine->code.count * sizeof *moved), kept = 0;
    for (size_t i = 0; i < routine->code.count; i++)
        for (size_t j = 0; j < code[i].dests; j++)
            usage[code[i].operands[j]].writes++;
    for (size_t i = 0; i < routine->code.count; i++) {
        Instr *instr = &code[i];
        for (size_t j = instr->dests; j < operand_count(instr); j++)
            if (usage[instr->operands[j]].alias)
                instr->operands[j] = usage[instr->operands[j]].alias;
        RegId to = instr->operands[0], from = instr->operands[1];
        moved[i] = kept;
        if (instr->flags & FLAG_MOVE && usage[to].writes == 1 &&
            routine->regs.items[from].binding &&
            routine->regs.items[from].size == routine->regs.items[to].size) {
            usage[to].alias = from;
            free(instr->operands);
        } else {
            code[kept++] = *instr;
        }
    }
    routine->code.count = kept;
    for (size_t i = 0; i < kept; i++) {
        code[i].target = moved[code[i].target];
        if (usage[code[i].guard].alias)
            code[i].guard = usage[code[i].guard].alias;
        for (size_t j = code[i].dests; j < operand_count(&code[i]); j++)
            if (usage[code[i].operands[j]].alias)
                code[i].operands[j] = usage[code[i].operands[j]].alias;
    }
    free(moved);
}

static void note_read(Usage *usage, uint32_t stretch, uint32_t at)
{
    usage->reads++;
    usage->escapes |= usage->stretch != stretch;
    usage->last = at;
}

static void survey(const Routine *routine, Usage *usage)
{
    const Instr *code = routine->code.items;
    bool *is_target = allocate(routine->code.count);
    for (size_t i = 0; i < routine->code.count; i++)
        is_target[code[i].target] = true;
    for (uint32_t i = 0, stretch = 0; i < routine->code.count; i++) {
        const Instr *instr = &code[i];
        stretch += is_target[i];
        note_read(&usage[instr->guard], stretch, i);
        stretch += (instr->flags & FLAG_YIELDS) != 0; // its operands may be used much later
        for (size_t j = instr->dests; j < operand_count(instr); j++) {
            Usage *source = &usage[instr->operands[j]];
            note_read(source, stretch, i);
            source->computed_on |= !(instr->flags & FLAG_STORE) || j == 0;
            source->staged |= instr->flags & FLAG_STORE && instr->space == PTX_SHARED;
        }
        for (size_t j = 0; j < instr->dests; j++) {
            Usage *dest = &usage[instr->operands[j]];
            dest->escapes |= dest->writes > 1 || instr->guard || instr->flags & FLAG_YIELDS;
            dest->stretch = stretch;
            dest->last = i;
        }
    }
    free(is_target);
}

// Copying a struct copies its padding, so what is only stored again need not have a value.
// Floats that go to shared memory are a tile for computing on.
static void classify_load(Routine *routine, Instr *instr, const Usage *usage)
{
    bool read = instr->dests == 0, computed_on = false;
    for (size_t i = 0; i < instr->dests; i++) {
        const Usage *dest = &usage[instr->operands[i]];
        read |= dest->reads > 0;
        computed_on |= dest->computed_on || (dest->staged && ptx_is_float(instr->type));
    }
    if (instr->flags & FLAG_LOAD && !computed_on)
        instr->flags |= FLAG_ONLY_COPIES;
    if (!read)
        instr->flags &= ~FLAG_POLLS;
    routine->polls |= (instr->flags & FLAG_POLLS) != 0;
}

typedef struct Numbering {
    const RegInfo *old;
    Routine *routine;
    Usage *usage;
    struct {
        RegId *items;
        size_t count;
    } spare[3]; // temporaries of each size
} Numbering;

static RegId number_of(Numbering *numbering, RegId id)
{
    Usage *usage = &numbering->usage[id];
    RegInfo info = numbering->old[id];
    size_t kind = info.size / SIZE_NARROW;
    if (usage->number || !id)
        return usage->number;
    info.temporary = !info.binding && !usage->escapes;
    if (info.temporary && numbering->spare[kind].count)
        return usage->number = numbering->spare[kind].items[--numbering->spare[kind].count];
    APPEND(numbering->routine->regs, info);
    return usage->number = (RegId)numbering->routine->regs.count - 1;
}

static void retire(Numbering *numbering, RegId id, uint32_t at)
{
    Usage *usage = &numbering->usage[id];
    if (usage->last != at || !numbering->routine->regs.items[usage->number].temporary)
        return;
    usage->last = UINT32_MAX;
    APPEND(numbering->spare[numbering->old[id].size / SIZE_NARROW], usage->number);
}

static bool changes(const RegInfo *info)
{
    bool is_block = (info->value >= SPECIAL_CTAID && info->value < SPECIAL_NCTAID) ||
                    info->value == SPECIAL_SMID;
    return info->binding == BOUND_STACK || (info->binding == BOUND_SPECIAL && is_block);
}

// A destination never shares a temporary with a source of the same instruction.
static void renumber(Routine *routine, Usage *usage)
{
    RegInfo *old = routine->regs.items;
    size_t old_count = routine->regs.count;
    Numbering numbering = {.old = old, .routine = routine, .usage = usage};
    routine->regs.items = NULL;
    routine->regs.count = 0;
    APPEND(routine->regs, (RegInfo){.size = SIZE_WIDE, .binding = BOUND_CONSTANT});
    for (RegId id = 1; id < old_count; id++)
        if (changes(&old[id]) && usage[id].reads)
            routine->changing = number_of(&numbering, id);
    for (uint32_t at = 0; at < routine->code.count; at++) {
        Instr *instr = &routine->code.items[at];
        for (size_t i = 0; i < operand_count(instr); i++)
            number_of(&numbering, instr->operands[i]);
        RegId guard = number_of(&numbering, instr->guard);
        retire(&numbering, instr->guard, at);
        instr->guard = guard;
        for (size_t i = 0; i < operand_count(instr); i++) {
            retire(&numbering, instr->operands[i], at);
            instr->operands[i] = usage[instr->operands[i]].number;
        }
    }
    for (size_t i = 0; i < COUNT_OF(numbering.spare); i++)
        free(numbering.spare[i].items);
    free(old);
}

void optimize(Routine *routine)
{
    Usage *usage = allocate(routine->regs.count * sizeof *usage);
    forward_constants(routine, usage);
    survey(routine, usage);
    for (size_t i = 0; i < routine->code.count; i++)
        classify_load(routine, &routine->code.items[i], usage);
    renumber(routine, usage);
    free(usage);
}
