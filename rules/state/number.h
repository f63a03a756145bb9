// Numbers that may be known only as "some symbol plus a constant".
#pragma once

#include "rules/call.h"
#include "rules/truth.h"

// A zeroed Number is unknown.
typedef struct Number {
    bool known;
    uint16_t extra;    // a size may be this many more times its symbol
    ResourceId symbol; // 0 for a plain number
    int64_t value;
} Number;

static inline Number number_plain(int64_t value)
{
    return (Number){.known = true, .value = value};
}

static inline Number number_symbolic(ResourceId symbol, int64_t plus)
{
    return (Number){.known = true, .symbol = symbol, .value = plus};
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
        return number_symbolic(operand->id, operand->value);
    return operand->kind == OPERAND_NUMBER ? number_plain(operand->value) : (Number){0};
}

// As a multiple of its count, so that it can be compared with other sizes of that count.
static inline Number size_of_operand(const Operand *operand)
{
    Number size = number_of(operand);
    if (size.symbol && operand->multiple) {
        size.symbol = operand->unit;
        size.extra = operand->multiple - 1;
    }
    return size;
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
    if (!a.known || !b.known || a.symbol != b.symbol || a.extra != b.extra)
        return TRUTH_UNKNOWN;
    return a.value == b.value ? TRUTH_TRUE : TRUTH_FALSE;
}

// Whether they say the same, as two unknowns do.
static inline bool numbers_alike(Number a, Number b)
{
    return a.known == b.known && a.symbol == b.symbol && a.extra == b.extra && a.value == b.value;
}

static inline Number number_join(Number a, Number b)
{
    return numbers_alike(a, b) ? a : (Number){0};
}

static inline Number number_add(Number a, Number b)
{
    Number sum = a.symbol ? a : b;
    if (!a.known || !b.known || (a.symbol && b.symbol) ||
        __builtin_add_overflow(a.value, b.value, &sum.value))
        return (Number){0};
    return sum;
}

static inline Number number_multiply(Number a, Number b)
{
    if (number_is(a, 0) || number_is(b, 0))
        return number_plain(0);
    Number factor = a.symbol ? b : a, product = a.symbol ? a : b;
    if (!product.known || !number_is_plain(factor) ||
        __builtin_mul_overflow(product.value, factor.value, &product.value))
        return (Number){0};
    if (product.symbol && __builtin_mul_overflow(product.extra + 1, factor.value, &product.extra))
        return (Number){0};
    product.extra -= product.symbol != 0;
    return product;
}
