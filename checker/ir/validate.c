// Checks all that a reader of a unit takes for granted, so that no stored unit can crash one.
#include "ir/io.h"
#include "ir/schema.h"

static bool cell_is_valid(const IrUnit *unit, IrColumn column, uint64_t value, uint64_t previous)
{
    switch (column.kind) {
    case IR_COLUMN_SIZE:
        return value <= IR_MAX_SIZE;
    case IR_COLUMN_STRING:
        return value < unit->strings.count;
    case IR_COLUMN_ENUM:
        return value < column.bound;
    case IR_COLUMN_INDEX:
        return value < ir_rows(unit, column.bound).count;
    case IR_COLUMN_COUNT:
        return previous + value <= ir_rows(unit, column.bound).count;
    default:
        return true;
    }
}

static bool table_is_valid(const IrUnit *unit, IrTable table)
{
    const IrSchema *schema = &ir_schemas[table];
    IrRows rows = ir_rows(unit, table);
    for (size_t row = 0; row < rows.count; row++) {
        uint64_t previous = 0;
        for (size_t i = 0; i < schema->column_count; i++) {
            uint64_t value = ir_cell(rows.items + (row * schema->row_size), schema->columns[i]);
            if (!cell_is_valid(unit, schema->columns[i], value, previous))
                return false;
            previous = value;
        }
    }
    return true;
}

static bool strings_are_valid(const IrUnit *unit)
{
    size_t size = unit->strings.count;
    return size && !unit->strings.items[0] && !VEC_LAST(unit->strings) && unit->source < size &&
           unit->output < size;
}

static bool places_are_valid(const IrUnit *unit)
{
    VEC_EACH(place, unit->places)
        if (unit->places.items[place->macro].macro)
            return false;
    return true;
}

// How deep a type nests, through elements, bases and fields; beyond the limit if it holds itself.
// `depths` remembers the answers.
static unsigned type_depth(const IrUnit *unit, IrTypeId id, unsigned *depths, unsigned above)
{
    if (!id || depths[id])
        return depths[id];
    depths[id] = IR_MAX_TYPE_DEPTH + 1;
    if (above > IR_MAX_TYPE_DEPTH)
        return depths[id];
    const IrType *type = &unit->types.items[id];
    bool holds_element = type->kind != IR_TYPE_POINTER && type->kind != IR_TYPE_REFERENCE;
    unsigned deepest = holds_element ? type_depth(unit, type->element, depths, above + 1) : 0;
    for (uint32_t i = 0; i < type->members.count; i++) {
        const IrMember *member = &unit->members.items[type->members.first + i];
        if (member->kind != IR_MEMBER_BASE && member->kind != IR_MEMBER_FIELD)
            continue;
        unsigned depth = type_depth(unit, member->type, depths, above + 1);
        deepest = depth > deepest ? depth : deepest;
    }
    return depths[id] = deepest + 1;
}

// A pointer's element comes before it, so following elements always ends.
static bool types_are_valid(const IrUnit *unit)
{
    unsigned *depths = xcalloc(unit->types.count, sizeof *depths);
    bool valid = true;
    for (IrTypeId id = 1; valid && id < unit->types.count; id++)
        valid = unit->types.items[id].element < id &&
                type_depth(unit, id, depths, 0) <= IR_MAX_TYPE_DEPTH;
    free(depths);
    return valid;
}

static bool symbols_are_valid(const IrUnit *unit)
{
    for (IrSymbolId id = 1; id < unit->symbols.count; id++) {
        uint32_t function = unit->symbols.items[id].function;
        if (function && unit->functions.items[function].symbol != id)
            return false;
    }
    return true;
}

static bool number_is_valid(const IrUnit *unit, const IrFunction *function, uint32_t index)
{
    const IrInstr *code = &unit->instrs.items[function->instrs.first];
    uint64_t number = (uint64_t)code[index].number;
    uint32_t count = function->instrs.count;
    switch (code[index].op) {
    case IR_SLOT:
    case IR_DECLARE:
        return number < function->slots.count;
    case IR_LAUNCH:
        return number < unit->symbols.count && code[index].args.count >= 4;
    case IR_SYMBOL:
    case IR_CALL:
    case IR_STATIC:
        return number < unit->symbols.count;
    case IR_CAST:
        return number < unit->types.count;
    case IR_FIELD:
    case IR_INDEX:
        return number + IR_MAX_SIZE <= 2 * IR_MAX_SIZE;
    case IR_DEFER:
    case IR_LEAVE:
        return number <= UINT16_MAX;
    case IR_JUMP:
        return number < count;
    case IR_BRANCH:
        return number > index && number < count;
    case IR_PARALLEL:
        return number > index && number < count && code[number].op == IR_PARALLEL_END;
    case IR_PARALLEL_END:
        return number < index && code[number].op == IR_PARALLEL && code[number].number == index;
    default:
        return true;
    }
}

static bool registers_are_valid(const IrUnit *unit, const IrInstr *instr, uint32_t count)
{
    for (uint32_t i = 0; i < instr->args.count; i++)
        if (unit->args.items[instr->args.first + i].reg >= count)
            return false;
    return instr->dst < count && instr->a < count && instr->b < count;
}

static bool handlers_are_valid(const IrUnit *unit, const IrFunction *function)
{
    for (uint32_t i = 0; i < function->handlers.count; i++) {
        const IrHandler *handler = &unit->handlers.items[function->handlers.first + i];
        if (handler->begin > handler->end || handler->end > handler->target ||
            handler->target >= function->instrs.count || handler->depth > UINT16_MAX)
            return false;
    }
    return true;
}

static const char *check_function(const IrUnit *unit, const IrFunction *function)
{
    const IrInstr *code = &unit->instrs.items[function->instrs.first];
    if (!function->instrs.count || code[function->instrs.count - 1].op != IR_RETURN)
        return "a function does not end in a return";
    if (!function->symbol || function->param_count > function->slots.count ||
        function->reg_count > UINT16_MAX + 1)
        return "a function's header is damaged";
    for (uint32_t i = 0; i < function->instrs.count; i++) {
        if (!registers_are_valid(unit, &code[i], function->reg_count))
            return "a register is out of range";
        if (!number_is_valid(unit, function, i))
            return "an instruction's operand is out of range";
    }
    return handlers_are_valid(unit, function) ? NULL : "a catch clause is out of range";
}

const char *ir_validate(const IrUnit *unit)
{
    if (!strings_are_valid(unit))
        return "its strings are damaged";
    for (IrTable table = 0; table < IR_TABLE_COUNT; table++)
        if (!table_is_valid(unit, table))
            return "an index is out of range";
    if (!places_are_valid(unit))
        return "a macro's place is inside another";
    if (!types_are_valid(unit))
        return "a type contains itself, or nests too deeply";
    if (!symbols_are_valid(unit))
        return "a symbol has another's body";
    const char *error = NULL;
    for (size_t i = 1; !error && i < unit->functions.count; i++)
        error = check_function(unit, &unit->functions.items[i]);
    return error;
}
