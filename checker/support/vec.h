// Growable arrays. A zeroed VEC is empty.
#pragma once

#include "support/alloc.h"

#include <stdlib.h>

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Returns the items, with room for one more than `count`.
static inline void *vec_grow(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 8;
    return xrealloc(items, *capacity * item_size);
}

// The value must not itself push to, or point into, the vector.
#define VEC_PUSH(vec, ...)                                                                         \
    ((vec).items = vec_grow((vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items),       \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

// Declares `item`, a pointer to each element in turn.
#define VEC_EACH(item, vec)                                                                        \
    for (__typeof__(*(vec).items) *item = (vec).items; item && item < (vec).items + (vec).count;   \
         item++)

#define VEC_FREE(vec) (free((vec).items), (vec).items = NULL, (vec).count = (vec).capacity = 0)

typedef VEC(char *) Strings;
