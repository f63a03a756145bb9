// Recovers from macros whose definitions are missing, as when the build would generate their
// header:
//
//     class LIB_API Pool { void drain() LIB_NOEXCEPT { ... } };
//
// clang takes Pool for a variable and drops its body. A word in capitals, in the head of a
// declaration with an error, is taken for an empty macro if the declaration is whole without it.
#pragma once

#include "frontend/parse.h"

// Adds the lines that define such macros, and returns whether any are new.
bool unknown_macros_find(const Parse *parse, Strings *definitions);
