// Finds the name that a mistyped word was meant to be.
#pragma once

#include <stddef.h>

// Start with only `word` set.
typedef struct Suggestion {
    const char *word;
    const char *best; // null while no name is close
    size_t distance;
} Suggestion;

void suggest_consider(Suggestion *suggestion, const char *name);

// "; did you mean 'NAME'?", or an empty string; to be freed.
char *suggest_phrase(const Suggestion *suggestion);
