// The storage that all modelled containers share: their words are the address of the first
// element, the number of elements, and the capacity. Elements lie side by side in every container,
// so an iterator is a pointer.
#pragma once

#include "engine/models/model.h"

enum { ELEMENTS_FIRST, ELEMENTS_COUNT, ELEMENTS_CAPACITY };

Value first_element(State *state, Value container);
Value element_count(State *state, Value container);
void set_element_count(State *state, Value container, Value count);

// The address just past the last element.
Value elements_end(State *state, Value container, int64_t stride);

// Makes room for one more, and returns its address.
Value append_element(State *state, Value container, int64_t stride);

// Takes out the element at an address, and returns a copy of its bytes to destroy; unknown if the
// container had to be forgotten. `next` is where its successor now is.
Value remove_element(State *state, Value container, int64_t stride, Value element, Value *next);

// Empties the container, whose old elements stay where they are.
void abandon_elements(State *state, Value container);

bool give_size(const LibraryCall *call);
bool give_emptiness(const LibraryCall *call);
bool give_begin(const LibraryCall *call);
