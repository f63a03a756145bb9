#include "engine/memory.h"

#include "engine/escape.h"
#include "engine/numbers.h"
#include "engine/types.h"

#include <string.h>

enum { MAX_CELLS = 384 };

typedef VEC(Cell) Cells;

static const Object UNSET_OBJECT = {.extent = SIZE_UNKNOWN, .background = ATOM_UNSET};
static const Object UNKNOWN_OBJECT = {
    .flags = OBJECT_UNKNOWN, .extent = SIZE_UNKNOWN, .background = ATOM_UNKNOWN};

Object *object_new(AtomId background, int64_t extent)
{
    Object *object = xrealloc(NULL, sizeof *object + sizeof(Cell));
    *object = (Object){.references = 1, .extent = extent, .background = background, .capacity = 1};
    return object;
}

void object_release(Object *object)
{
    if (object && --object->references == 0)
        free(object);
}

static Object *object_copy(const Object *object)
{
    size_t size = sizeof *object + object->count * sizeof(Cell);
    Object *copy = memcpy(xrealloc(NULL, size + sizeof(Cell)), object, size);
    copy->references = 1;
    copy->capacity = object->count + 1;
    return copy;
}

static bool cell_precedes(const Cell *a, const Cell *b)
{
    return a->index != b->index ? a->index < b->index : a->offset < b->offset;
}

void object_append(Object **object, Cell cell)
{
    if ((*object)->count == (*object)->capacity) {
        (*object)->capacity *= 2;
        *object = xrealloc(*object, sizeof **object + (*object)->capacity * sizeof(Cell));
    }
    Cell *cells = (*object)->cells;
    uint32_t at = (*object)->count++;
    for (; at > 0 && cell_precedes(&cell, &cells[at - 1]); at--)
        cells[at] = cells[at - 1];
    cells[at] = cell;
}

size_t binding_position(const State *state, AtomId atom)
{
    size_t low = 0, high = state->memory.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (state->memory.items[middle].atom < atom)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Binding *find_binding(const State *state, AtomId atom)
{
    size_t at = binding_position(state, atom);
    bool found = at < state->memory.count && state->memory.items[at].atom == atom;
    return found ? &state->memory.items[at] : NULL;
}

bool has_object(const State *state, AtomId atom)
{
    return find_binding(state, atom) != NULL;
}

static const Object *untouched_object(const State *state, AtomId id)
{
    const Atom *atom = atom_of(state->analysis, id);
    if (atom->kind == ATOM_SLOT)
        return &UNSET_OBJECT;
    if (atom->kind == ATOM_GLOBAL && atom->global.initial &&
        !global_is_lost(atom->global.symbol, state->lost_globals))
        return atom->global.initial;
    return &UNKNOWN_OBJECT;
}

const Object *object_of(const State *state, AtomId atom)
{
    const Binding *binding = find_binding(state, atom);
    return binding ? binding->object : untouched_object(state, atom);
}

int64_t extent_of(const State *state, AtomId id)
{
    const Type *type = variable_type(state->analysis, id);
    if (!type)
        return object_of(state, id)->extent;
    return size_of(type) > 0 ? size_of(type) : SIZE_UNKNOWN;
}

static Binding *add_binding(State *state, AtomId atom, Object *object)
{
    size_t at = binding_position(state, atom);
    VEC_PUSH(state->memory, (Binding){0});
    Binding *binding = &state->memory.items[at];
    memmove(binding + 1, binding, (state->memory.count - 1 - at) * sizeof *binding);
    *binding = (Binding){atom, object};
    return binding;
}

static Object **own_object(State *state, AtomId atom)
{
    Binding *binding = find_binding(state, atom);
    if (!binding)
        return &add_binding(state, atom, object_copy(untouched_object(state, atom)))->object;
    if (binding->object->references > 1) {
        binding->object->references--;
        binding->object = object_copy(binding->object);
    }
    return &binding->object;
}

Object *object_edit(State *state, AtomId atom)
{
    return *own_object(state, atom);
}

void replace_object(State *state, AtomId atom, Object *object)
{
    Binding *binding = find_binding(state, atom);
    if (!binding) {
        add_binding(state, atom, object);
        return;
    }
    object_release(binding->object);
    binding->object = object;
}

void remove_objects(State *state, AtomId first, uint32_t count)
{
    size_t begin = binding_position(state, first), end = begin;
    Binding *bindings = state->memory.items;
    while (end < state->memory.count && bindings[end].atom < first + count)
        object_release(bindings[end++].object);
    if (end > begin)
        memmove(bindings + begin, bindings + end, (state->memory.count - end) * sizeof *bindings);
    state->memory.count -= end - begin;
}

Value fresh_atom(State *state, AtomKind kind)
{
    Analysis *analysis = state->analysis;
    for (uint32_t serial = 0;; serial++) {
        const uint32_t key[] = {kind, top(state)->context->id, top(state)->pc, serial};
        bool is_new;
        AtomId id = intern_atom(analysis, key, sizeof key, (Atom){.kind = kind}, &is_new);
        if (is_new) {
            Site here = site_here(state);
            atom_of(analysis, id)->made = here;
        }
        if (is_new || (!has_object(state, id) && !model_tracks(cuda_of(state), id)))
            return value_of_atom(id);
    }
}

Value allocate(State *state, AtomId background, int64_t extent)
{
    Value block = fresh_atom(state, ATOM_HEAP);
    add_binding(state, block.base, object_new(background, extent));
    return block;
}

int64_t known_size(const State *state, Value size)
{
    size = settle(state, size);
    return is_number(size) && size.number >= 0 && size.number < TO_END ? size.number : SIZE_UNKNOWN;
}

Value allocate_bytes(State *state, AtomId background, Value size)
{
    // How much of a block of unknown size a loop has filled is a guess, so the rest is not "null".
    int64_t extent = known_size(state, size);
    return allocate(state, extent == SIZE_UNKNOWN ? ATOM_UNKNOWN : background, extent);
}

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

// The bytes that an access at a symbolic offset may touch. Indexes are taken to be non-negative.
typedef struct Reach {
    int64_t begin, end, stride, offset, size;
} Reach;

static Reach reach_of(const State *state, AtomId index, int64_t offset, int64_t size)
{
    Range range = index ? range_of(state, value_of_atom(index)) : (Range){0, 0};
    int64_t low = range.min > 0 && range.min < TO_END ? range.min : 0;
    int64_t high = range.max >= 0 && range.max < TO_END ? range.max : TO_END;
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
static void lose_aliases(State *state, Value address, int64_t size)
{
    VEC(Value) lost = {0};
    const Object *object = object_of(state, address.base);
    for (const Cell *cell = object->cells; cell < object->cells + object->count; cell++)
        if (is_address(state->analysis, cell->value) && cell_may_alias(state, cell, address, size))
            VEC_PUSH(lost, cell->value);
    VEC_EACH(value, lost)
        lose(state, *value);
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
        lose(state, value);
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
        forget_range(state, value_of_atom(address.base), TO_END);
    if (address.index || has_symbolic_cells(object_of(state, address.base))) {
        lose_aliases(state, address, size);
        drop_symbolic_aliases(state, address, size);
    }
    if (address.index)
        smear(state, address, size);
    if (address.index == ATOM_UNKNOWN) {
        lose(state, value);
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
    if (size == WORD && (address.index || has_symbolic_cells(object)))
        lose_aliases(state, address, size);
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
        lose_aliases(state, from, size);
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
