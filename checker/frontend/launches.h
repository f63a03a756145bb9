// nvcc takes two forms of launch that clang does not: spaced chevrons, as in `k<< <g, b>> >()`,
// and braced dimensions, as in `k<<<g, {x, y}>>>()`. They are respelled at the same length, so
// that every line and column stays; `(x, y)` evaluates both, and dimensions are not analysed.
#pragma once

#include <stdbool.h>

// Returns whether anything changed.
bool launches_respell(char *text);
