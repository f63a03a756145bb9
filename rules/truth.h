// Three-valued logic, for facts that may be unknown.
#pragma once

// Ordered, so that "and" is the lesser and "or" the greater. A bool must not be cast to one.
typedef enum Truth { TRUTH_FALSE, TRUTH_UNKNOWN, TRUTH_TRUE } Truth;

static inline Truth truth_join(Truth a, Truth b)
{
    return a == b ? a : TRUTH_UNKNOWN;
}

static inline Truth truth_and(Truth a, Truth b)
{
    return a < b ? a : b;
}

static inline Truth truth_not(Truth a)
{
    return (Truth)(TRUTH_TRUE - a);
}

static inline Truth truth_or(Truth a, Truth b)
{
    return a > b ? a : b;
}
