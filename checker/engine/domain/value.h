// Abstract values. Every value is an atom plus a number, so integers, pointers and handles are one
// thing, as CUdeviceptr needs them to be.
#pragma once

#include "link/types.h"
#include "rules/call.h"

typedef uint32_t AtomId;

enum {
    ATOM_NONE,    // the value is a plain number
    ATOM_UNKNOWN, // not even equal to itself
    ATOM_UNSET,
    ATOM_MARK, // the index of cells that hold the engine's own marks, such as a dynamic type
    FIRST_ATOM
};

typedef struct Value {
    AtomId base;
    // With a base: a symbolic offset in bytes, or ATOM_NONE.
    // Without: how the number was spelled, as FlagSpelling bits and SPELLED_FAILURE.
    AtomId index;
    int64_t number;
} Value;

// Marks the status of the call that a path assumes to fail.
#define SPELLED_FAILURE (UINT32_C(1) << 31)

#define UNKNOWN ((Value){ATOM_UNKNOWN, 0, 0})
#define UNSET ((Value){ATOM_UNSET, 0, 0})

typedef struct Range {
    int64_t min, max;
} Range;

#define ANY_NUMBER ((Range){INT64_MIN, INT64_MAX})
#define ANY_COUNT ((Range){0, INT64_MAX})
#define ANY_TRUTH ((Range){0, 1})

// A value with its type. References and records are addresses.
typedef struct Argument {
    Value value;
    const Type *type;
} Argument;

typedef struct Arguments {
    const Argument *items;
    size_t count;
} Arguments;

static inline Value number(int64_t value)
{
    return (Value){ATOM_NONE, 0, value};
}

static inline Value value_of_atom(AtomId atom)
{
    return (Value){atom, 0, 0};
}

static inline bool is_number(Value value)
{
    return value.base == ATOM_NONE;
}

static inline bool is_zero(Value value)
{
    return is_number(value) && value.number == 0;
}

static inline bool has_atom(Value value)
{
    return value.base >= FIRST_ATOM;
}

static inline bool same_value(Value a, Value b)
{
    return a.base == b.base && a.number == b.number && (is_number(a) || a.index == b.index);
}

static inline Value plus(Value value, int64_t bytes)
{
    if (is_number(value) || has_atom(value))
        value.number = (int64_t)((uint64_t)value.number + (uint64_t)bytes);
    return value;
}

static inline Arguments arguments_from(Arguments all, size_t first)
{
    return first < all.count ? (Arguments){all.items + first, all.count - first} : (Arguments){0};
}
