// Making and freeing units.
#include "ir/ir.h"

#include "ir/schema.h"

IrUnit *ir_unit_new(void)
{
    IrUnit *unit = xcalloc(1, sizeof *unit);
    VEC_PUSH(unit->strings, '\0');
    for (IrTable table = 0; table < IR_TABLE_COUNT; table++)
        ir_set_rows(unit, table, (IrRows){xcalloc(1, ir_schemas[table].row_size), 1, 1});
    return unit;
}

void ir_unit_free(IrUnit *unit)
{
    if (!unit)
        return;
    VEC_FREE(unit->strings);
    for (IrTable table = 0; table < IR_TABLE_COUNT; table++)
        free(ir_rows(unit, table).items);
    free(unit);
}

IrString ir_add_string(IrUnit *unit, const char *text)
{
    IrString start = (IrString)unit->strings.count;
    do
        VEC_PUSH(unit->strings, *text);
    while (*text++);
    return start;
}
