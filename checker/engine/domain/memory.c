#include "engine/domain/memory.h"

#include "engine/domain/arithmetic.h"
#include "engine/domain/havoc.h"
#include "link/types.h"

enum { MAX_CELLS = 384 };

typedef VEC(Cell) Cells;

static bool overlaps(const Cell *cell, int64_t offset, int64_t size)
{
    return cell->offset < offset + size && offset < cell->offset + cell->size;
}

Value object_read(const Object *object, AtomId index, int64_t offset, int64_t size)
{
    for (const Cell *cell = object->cells; cell < object->cells + object->count; cell++) {
        if (cell->index != index || !overlaps(cell, offset, size))
            continue;
        bool covers = cell->offset <= offset && offset + size <= cell->offset + cell->size;
        bool exact = covers && cell->size == size;
        return exact || (covers && is_filler(cell->value)) ? cell->value : UNKNOWN;
    }
    return index ? UNKNOWN : value_of_atom(object->background);
}

// Whether the engine can keep cells at an address. Wild offsets would overflow their arithmetic.
static bool is_usable(Value address)
{
    return has_atom(address) && address.number > -TO_END && address.number < TO_END;
}

// The bytes that an access at a symbolic offset may touch. An index of unknown sign is taken to be
// non-negative.
typedef struct Reach {
    int64_t begin, end, stride, offset, size;
} Reach;

static Reach reach_of(const State *state, AtomId index, int64_t offset, int64_t size)
{
    Range range = index ? range_of(state, value_of_atom(index)) : (Range){0, 0};
    int64_t low = range.min > 0 && range.min < TO_END ? range.min : 0;
    if (range.max <= 0 && range.min < 0)
        low = range.min > -TO_END / 2 ? range.min : -TO_END / 2;
    int64_t high = range.max > -TO_END / 2 && range.max < TO_END ? range.max : TO_END;
    int64_t stride = index ? stride_of(state->analysis, index) : 1;
    return (Reach){offset + low, offset + high + size, stride, offset, size};
}

static bool may_alias(const Cell *cell, Reach reach)
{
    if (!overlaps(cell, reach.begin, reach.end - reach.begin))
        return false;
    int64_t phase = ((cell->offset - reach.offset) % reach.stride + reach.stride) % reach.stride;
    return phase < reach.size || phase + cell->size > reach.stride;
}

static bool cell_may_alias(const State *state, const Cell *cell, Value address, int64_t size)
{
    if (cell->index == ATOM_MARK || cell->index == address.index)
        return false;
    if (!cell->index)
        return may_alias(cell, reach_of(state, address.index, address.number, size));
    Cell access = {.offset = address.number, .size = size};
    return address.index ||
           may_alias(&access, reach_of(state, cell->index, cell->offset, cell->size));
}

// An access at a symbolic offset may be to any of several cells. What they point to can then be
// reached without the engine's knowledge.
static void havoc_aliases(State *state, Value address, int64_t size)
{
    VEC(Value) lost = {0};
    const Object *object = object_of(state, address.base);
    for (const Cell *cell = object->cells; cell < object->cells + object->count; cell++)
        if (is_address(state->analysis, cell->value) && cell_may_alias(state, cell, address, size))
            VEC_PUSH(lost, cell->value);
    if (lost.count)
        erase_because(state, SILENCE_UNKNOWN_INDEX, NULL);
    VEC_EACH(value, lost)
        havoc(state, *value);
    VEC_FREE(lost);
}

// Removes a range from the cells at one index. What is left of a scalar is unknown.
static void cut(Object **object, AtomId index, int64_t offset, int64_t size)
{
    Cell remains[2];
    uint32_t kept = 0, remain_count = 0;
    for (uint32_t i = 0; i < (*object)->count; i++) {
        Cell cell = (*object)->cells[i];
        if (cell.index != index || !overlaps(&cell, offset, size)) {
            (*object)->cells[kept++] = cell;
            continue;
        }
        int64_t end = cell.offset + cell.size;
        cell.value = is_filler(cell.value) ? cell.value : UNKNOWN;
        if (cell.offset < offset) {
            cell.size = offset - cell.offset;
            remains[remain_count++] = cell;
        }
        if (end > offset + size) {
            cell.offset = offset + size;
            cell.size = end - cell.offset;
            remains[remain_count++] = cell;
        }
    }
    (*object)->count = kept;
    for (uint32_t i = 0; i < remain_count; i++)
        object_append(object, remains[i]);
}

static void put(State *state, AtomId atom, Cell cell)
{
    Object **object = own_object(state, atom);
    cut(object, cell.index, cell.offset, cell.size);
    object_append(object, cell);
}

// Makes unknown whatever a store at a symbolic offset may have hit, and no other field.
static void smear(State *state, Value address, int64_t size)
{
    Reach reach = reach_of(state, address.index, address.number, size);
    Cells spared = {0};
    const Object *object = object_of(state, address.base);
    for (const Cell *cell = object->cells; cell < object->cells + object->count; cell++)
        if (!cell->index && overlaps(cell, reach.begin, reach.end - reach.begin) &&
            !may_alias(cell, reach))
            VEC_PUSH(spared, *cell);
    int64_t length = reach.end - reach.begin;
    put(state, address.base,
        (Cell){.offset = reach.begin, .size = length < TO_END ? length : TO_END, .value = UNKNOWN});
    VEC_EACH(cell, spared)
        put(state, address.base, *cell);
    VEC_FREE(spared);
}

static void drop_symbolic_aliases(State *state, Value address, int64_t size)
{
    Object *object = object_edit(state, address.base);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < object->count; i++)
        if (!object->cells[i].index || !cell_may_alias(state, &object->cells[i], address, size))
            object->cells[kept++] = object->cells[i];
    object->count = kept;
}

static bool has_symbolic_cells(const Object *object)
{
    return object->count && object->cells[object->count - 1].index >= FIRST_ATOM;
}

static Trend trend_between(Value old, Value value)
{
    bool comparable = old.base == value.base && (is_number(old) || has_atom(old));
    if (!comparable || old.number == value.number)
        return TREND_NONE;
    return value.number > old.number ? TREND_RISING : TREND_FALLING;
}

void store(State *state, Value address, int64_t size, Value value)
{
    address = settle(state, address);
    if (!is_usable(address) || size <= 0) {
        erase_because(state, SILENCE_UNKNOWN_INDEX, NULL);
        havoc(state, value);
        return;
    }
    size = size < TO_END ? size : TO_END;
    const Object *object = object_of(state, address.base);
    if ((object->flags & OBJECT_VOLATILE) && !is_address(state->analysis, value))
        value = UNKNOWN;
    Value old = object_read(object, address.index, address.number, size);
    bool whole_scalar = size <= WORD && value.base != ATOM_UNKNOWN;
    if (whole_scalar && same_value(old, value) && old.index == value.index)
        return;
    if (object->count >= MAX_CELLS)
        havoc_range(state, value_of_atom(address.base), TO_END);
    if (address.index || has_symbolic_cells(object_of(state, address.base))) {
        havoc_aliases(state, address, size);
        drop_symbolic_aliases(state, address, size);
    }
    if (address.index)
        smear(state, address, size);
    if (address.index == ATOM_UNKNOWN) {
        erase_because(state, SILENCE_UNKNOWN_INDEX, NULL);
        havoc(state, value);
        return;
    }
    put(state, address.base,
        (Cell){address.index, state->analysis->clock, trend_between(old, value), has_atom(old),
               address.number, size, value});
}

void store_word(State *state, Value address, Value value)
{
    store(state, address, WORD, value);
}

static Value character_at(const State *state, Value address, int64_t size, Range range)
{
    const char *text = value_string(state->analysis, address);
    bool is_ascii = text && size == 1 && (unsigned char)*text < 128;
    return is_ascii ? number(*text) : fresh_symbol(state->analysis, range);
}

Value load(State *state, Value address, int64_t size, Range range)
{
    address = settle(state, address);
    if (!is_usable(address) || size <= 0 || size > WORD)
        return fresh_symbol(state->analysis, range);
    if (is_atom(state->analysis, address, ATOM_STRING))
        return character_at(state, address, size, range);
    const Object *object = object_of(state, address.base);
    Value value = object_read(object, address.index, address.number, size);
    if (object->extent != SIZE_UNKNOWN && address.number >= object->extent && is_filler(value))
        return fresh_symbol(state->analysis, range);
    if (value.base != ATOM_UNKNOWN)
        return settle(state, value);
    bool can_name = !(object->flags & OBJECT_VOLATILE) && address.index != ATOM_UNKNOWN &&
                    object->count < MAX_CELLS;
    // An address that is read in pieces can be put together again.
    if (!address.index && size < WORD) {
        erase_because(state, SILENCE_ADDRESS_ENCODED, NULL);
        escape(state, object_read(object, 0, address.number - (address.number % WORD + WORD) % WORD,
                                  WORD));
    }
    if (address.index || has_symbolic_cells(object_of(state, address.base)))
        havoc_aliases(state, address, size);
    value = fresh_symbol(state->analysis, range);
    if (can_name)
        put(state, address.base,
            (Cell){address.index, 0, TREND_NONE, false, address.number, size, value});
    return value;
}

Value load_word(State *state, Value address)
{
    return load(state, address, WORD, ANY_NUMBER);
}

Value load_typed(State *state, Value address, const Type *type)
{
    if (type_is(type, IR_TYPE_FLOAT))
        return UNKNOWN;
    return load(state, address, size_of(type), range_of_type(type));
}

// The cells within a range, with offsets from its start.
static Cells slice(const Object *object, Value from, int64_t size)
{
    Cells cells = {0};
    for (uint32_t i = 0; i < object->count; i++) {
        Cell cell = object->cells[i];
        if (cell.index != from.index || !overlaps(&cell, from.number, size))
            continue;
        int64_t begin = cell.offset - from.number, end = begin + cell.size;
        if ((begin < 0 || end > size) && !is_filler(cell.value))
            cell.value = UNKNOWN;
        cell.offset = begin < 0 ? 0 : begin;
        cell.size = (end < size ? end : size) - cell.offset;
        VEC_PUSH(cells, cell);
    }
    return cells;
}

void copy_bytes(State *state, Value to, Value from, int64_t size)
{
    from = settle(state, from);
    if (size <= 0 || same_value(to, from))
        return;
    if (!is_usable(from) || size >= TO_END) {
        store(state, to, size, UNKNOWN);
        return;
    }
    if (from.index || has_symbolic_cells(object_of(state, from.base)))
        havoc_aliases(state, from, size);
    const Object *source = object_of(state, from.base);
    Cells cells = slice(source, from, size);
    store(state, to, size, from.index ? UNKNOWN : value_of_atom(source->background));
    VEC_EACH(cell, cells)
        store(state, plus(to, cell->offset), cell->size, cell->value);
    VEC_FREE(cells);
}

Value mark_at(const State *state, Value address)
{
    if (!is_usable(address) || address.index)
        return UNKNOWN;
    return object_read(object_of(state, address.base), ATOM_MARK, address.number, 1);
}

void set_mark(State *state, Value address, Value mark)
{
    if (is_usable(address) && !address.index)
        put(state, address.base, (Cell){ATOM_MARK, 1, TREND_NONE, false, address.number, 1, mark});
}
