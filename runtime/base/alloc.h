// Allocation for a library in someone else's process, where running out of memory is fatal.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define NEW(Type) ((Type *)allocate(sizeof(Type)))

// Appends to any struct with `items` and `count`, doubling the array at each power of two.
#define APPEND(list, ...)                                                                          \
    ((list).items = grow((list).items, (list).count, sizeof *(list).items),                        \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

enum { PAGE = 4096 };

// The memory is zeroed.
void *allocate(size_t size);
void *duplicate(const void *bytes, size_t size);
char *duplicate_text(const char *text, size_t length);
void *grow(void *items, size_t count, size_t item_size);

_Noreturn void give_up(const char *why);

static inline uint64_t round_down(uint64_t value, uint64_t unit)
{
    return value - value % unit;
}

static inline uint64_t round_up(uint64_t value, uint64_t unit)
{
    return round_down(value + unit - 1, unit);
}
