// PTX as statements of words. Punctuation only parts words, except that brackets mark addresses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STATEMENT_WORDS = 16 };

typedef struct Word {
    const char *text;
    size_t length;
    bool in_brackets;
} Word;

typedef struct Statement {
    Word words[STATEMENT_WORDS]; // labels and the predicate are left out
    size_t count;
    bool predicated;
} Statement;

// Reads words up to one of the `ends`, and returns where that is, or the text's end.
const char *statement_read(const char *text, const char *ends, Statement *statement);

bool word_is(Word word, const char *text);
bool word_starts(Word word, const char *prefix);
bool word_has(Word word, const char *part);
uint32_t word_number(Word word);
