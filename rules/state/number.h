// Numbers that may be known only as "some symbol plus a constant", and answers that may be "maybe".
#pragma once

#include "rules/call.h"

typedef enum Truth { NO, YES, MAYBE } Truth;

// A zeroed Number is unknown.
typedef struct Number {
    bool known;
    ResourceId symbol; // 0 for a plain number
    int64_t value;
} Number;

static inline Truth truth_join(Truth a, Truth b)
{
    return a == b ? a : MAYBE;
}

static inline Number number_plain(int64_t value)
{
    return (Number){.known = true, .value = value};
}

static inline bool number_is_plain(Number number)
{
    return number.known && !number.symbol;
}

static inline bool number_is(Number number, int64_t value)
{
    return number_is_plain(number) && number.value == value;
}

static inline Number number_of(const Operand *operand)
{
    if (operand->inexact)
        return (Number){0};
    if (operand->kind == OPERAND_SYMBOLIC)
        return (Number){true, operand->id, operand->value};
    return operand->kind == OPERAND_NUMBER ? number_plain(operand->value) : (Number){0};
}

static inline Operand number_operand(Number number)
{
    OperandKind kind = number.symbol ? OPERAND_SYMBOLIC : OPERAND_NUMBER;
    return (Operand){.kind = number.known ? kind : OPERAND_UNKNOWN,
                     .id = number.symbol,
                     .value = number.value,
                     .extent = SIZE_UNKNOWN};
}

static inline Truth numbers_equal(Number a, Number b)
{
    if (!a.known || !b.known || a.symbol != b.symbol)
        return MAYBE;
    return a.value == b.value ? YES : NO;
}

// Whether they say the same, as two unknowns do.
static inline bool numbers_alike(Number a, Number b)
{
    return a.known == b.known && a.symbol == b.symbol && a.value == b.value;
}

static inline Number number_join(Number a, Number b)
{
    return numbers_alike(a, b) ? a : (Number){0};
}

static inline Number number_add(Number a, Number b)
{
    Number sum = {true, a.symbol | b.symbol, 0};
    if (!a.known || !b.known || (a.symbol && b.symbol) ||
        __builtin_add_overflow(a.value, b.value, &sum.value))
        return (Number){0};
    return sum;
}

static inline Number number_multiply(Number a, Number b)
{
    if (number_is(a, 1) || number_is(b, 0))
        return b;
    if (number_is(b, 1) || number_is(a, 0))
        return a;
    int64_t product;
    if (!number_is_plain(a) || !number_is_plain(b) ||
        __builtin_mul_overflow(a.value, b.value, &product))
        return (Number){0};
    return number_plain(product);
}
