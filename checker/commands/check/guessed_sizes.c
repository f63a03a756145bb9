#include "commands/check/guessed_sizes.h"

#include <string.h>

static bool rests_on_size(RuleId rule)
{
    return rule == RULE_SIZE_OVERRUN || rule == RULE_SIZE_OVERFLOW ||
           rule == RULE_KERNEL_BAD_ACCESS || rule == RULE_INVALID_LAUNCH ||
           rule == RULE_UNINITIALIZED_READ;
}

// The unit defines it, and yet lists its template as having no instantiation.
static bool is_guessed(const IrUnit *unit, const IrSymbol *symbol)
{
    const IrPlace *place = &unit->places.items[symbol->place];
    VEC_EACH(problem, unit->problems) {
        const IrPlace *other = &unit->places.items[problem->place];
        if (problem->kind == IR_PROBLEM_UNINSTANTIATED && other->line == place->line &&
            other->column == place->column &&
            strcmp(ir_string(unit, other->file), ir_string(unit, place->file)) == 0)
            return true;
    }
    return false;
}

static bool is_in_guess(const IrUnit *unit, const Finding *finding)
{
    VEC_EACH(function, unit->functions) {
        const IrSymbol *symbol = &unit->symbols.items[function->symbol];
        if (strcmp(ir_string(unit, symbol->name), finding->function) == 0 &&
            is_guessed(unit, symbol))
            return true;
    }
    return false;
}

void demote_guessed_sizes(const IrUnit *unit, Findings *findings)
{
    VEC_EACH(finding, findings->list) {
        if (finding->level > LEVEL_NOTE && rests_on_size(finding->rule) && finding->function &&
            is_in_guess(unit, finding)) {
            finding->level = LEVEL_NOTE;
            finding->help = "nothing instantiates this template, and its arguments were guessed";
        }
    }
}
