#include "engine/models/elements.h"

enum { CONTAINER_BYTES = 3 * WORD };

Value first_element(State *state, Value container)
{
    if (is_zero(load_word(state, container)))
        store_word(state, container, allocate(state, ATOM_UNSET, SIZE_UNKNOWN));
    return load_word(state, container);
}

Value element_count(State *state, Value container)
{
    return load(state, nth_word(container, ELEMENTS_COUNT), WORD, ANY_COUNT);
}

void set_element_count(State *state, Value container, Value count)
{
    Value first = first_element(state, container);
    store_word(state, nth_word(container, ELEMENTS_COUNT), count);
    if (is_atom(state->analysis, first, ATOM_HEAP) && extent_of(state, first.base) != SIZE_UNKNOWN)
        object_edit(state, first.base)->extent = SIZE_UNKNOWN;
}

Value elements_end(State *state, Value container, int64_t stride)
{
    return advance(state, first_element(state, container), element_count(state, container), stride);
}

Value append_element(State *state, Value container, int64_t stride)
{
    Value end = elements_end(state, container, stride);
    set_element_count(state, container, plus(element_count(state, container), 1));
    return end;
}

Value remove_element(State *state, Value container, int64_t stride, Value element, Value *next)
{
    Value first = first_element(state, container), end = elements_end(state, container, stride);
    int64_t tail = known_size(state, compute(state, IR_SUB, end, plus(element, stride), NULL));
    bool is_first = same_value(element, first) && tail != 0;
    *next = UNKNOWN;
    if (!is_first && tail < 0) {
        havoc_range(state, container, CONTAINER_BYTES);
        return UNKNOWN;
    }
    Value removed = allocate(state, ATOM_UNSET, stride);
    copy_bytes(state, removed, element, stride);
    set_element_count(state, container, plus(element_count(state, container), -1));
    *next = is_first ? plus(element, stride) : element;
    if (is_first)
        store_word(state, container, *next);
    else
        copy_bytes(state, element, plus(element, stride), tail);
    // A reference to a removed element is dangling, but a stale copy must not keep anything alive.
    store(state, is_first ? element : plus(element, tail), stride, UNKNOWN);
    return removed;
}

void abandon_elements(State *state, Value container)
{
    store(state, container, CONTAINER_BYTES, number(0));
}

bool give_size(const LibraryCall *call)
{
    return give(call, element_count(call->state, call->self));
}

bool give_emptiness(const LibraryCall *call)
{
    return give(
        call, compute(call->state, IR_EQ, element_count(call->state, call->self), number(0), NULL));
}

bool give_begin(const LibraryCall *call)
{
    return give(call, first_element(call->state, call->self));
}
