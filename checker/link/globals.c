// What each function does with globals, by following the registers that hold their addresses.
#include "link/steps.h"

static void add_once(Symbols *symbols, Symbol *symbol)
{
    VEC_EACH(known, *symbols)
        if (*known == symbol)
            return;
    VEC_PUSH(*symbols, symbol);
}

static void note_write(Function *function, Symbol *symbol)
{
    if (!symbol || symbol == function->symbol ||
        (symbol->ir->flags & (IR_SYMBOL_FUNCTION | IR_SYMBOL_CONST)))
        return;
    symbol->written = true;
    add_once(&function->writes, symbol);
}

static void note_escape(Function *function, Symbol *symbol)
{
    if (symbol && symbol != function->symbol)
        symbol->address_taken = true;
    note_write(function, symbol);
}

// Returns the symbol whose address the instruction's result is within, if any.
static Symbol *scan_instr(Function *function, const IrInstr *instr, Symbol *const *held)
{
    const Unit *unit = function->unit;
    switch (instr->op) {
    case IR_SYMBOL:
        return unit->symbols[instr->number];
    case IR_FIELD:
    case IR_INDEX:
        return held[instr->a];
    case IR_LOAD:
        if (held[instr->a] && unit->types[instr->type].ir->kind == IR_TYPE_POINTER)
            add_once(&function->follows, held[instr->a]);
        return NULL;
    case IR_STORE:
    case IR_ZERO:
        note_write(function, held[instr->a]);
        note_escape(function, held[instr->b]);
        return NULL;
    default:
        note_escape(function, held[instr->a]);
        note_escape(function, held[instr->b]);
        for (size_t i = 0; i < instr->args.count; i++)
            note_escape(function, held[instr_arg(unit, instr, i)->reg]);
        return NULL;
    }
}

void find_global_uses(Program *program)
{
    VEC_EACH(each, program->functions) {
        Function *function = *each;
        Symbol **held = (Symbol **)xcalloc(function->ir->reg_count + 1, sizeof *held);
        for (size_t i = 0; i < function->ir->instrs.count; i++) {
            const IrInstr *instr = &function->instrs[i];
            Symbol *result = scan_instr(function, instr, held);
            if (instr->dst)
                held[instr->dst] = result;
        }
        free((void *)held);
    }
}
