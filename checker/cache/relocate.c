#include "cache/relocate.h"

#include "ir/schema.h"

#include <string.h>

typedef struct Relocation {
    Anchors from, to;
    IrUnit *unit;
    const char *old_strings;
    IrString *moved; // by old offset; 0 until it has been moved
} Relocation;

static IrString move_string(Relocation *relocation, IrString string)
{
    if (string && !relocation->moved[string]) {
        char *text =
            anchors_move(relocation->old_strings + string, relocation->from, relocation->to);
        relocation->moved[string] = ir_add_string(relocation->unit, text);
        free(text);
    }
    return relocation->moved[string];
}

static void move_table(Relocation *relocation, IrTable table)
{
    const IrSchema *schema = &ir_schemas[table];
    IrRows rows = ir_rows(relocation->unit, table);
    for (size_t i = 0; i < schema->column_count; i++) {
        IrColumn column = schema->columns[i];
        for (size_t row = 0; column.kind == IR_COLUMN_STRING && row < rows.count; row++) {
            char *cells = rows.items + row * schema->row_size;
            ir_set_cell(cells, column, move_string(relocation, (IrString)ir_cell(cells, column)));
        }
    }
}

void unit_relocate(IrUnit *unit, Anchors from, Anchors to)
{
    if (anchors_equal(from, to))
        return;
    char *old_strings = unit->strings.items;
    Relocation relocation = {from, to, unit, old_strings,
                             xcalloc(unit->strings.count, sizeof(IrString))};
    memset(&unit->strings, 0, sizeof unit->strings);
    ir_add_string(unit, "");
    unit->source = move_string(&relocation, unit->source);
    unit->output = move_string(&relocation, unit->output);
    for (IrTable table = 0; table < IR_TABLE_COUNT; table++)
        move_table(&relocation, table);
    free(relocation.moved);
    free(old_strings);
}

void unit_set_output(IrUnit *unit, const char *output)
{
    unit->output = output ? ir_add_string(unit, output) : 0;
}
