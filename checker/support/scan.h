// Steps through source text that ends at a NUL, by the lexer's rules. Most functions give the start
// of a later token, and pass a null text on.
#pragma once

#include "support/lexer.h"

size_t word_length(const char *text);
bool is_word(const char *text, size_t length, const char *word);

const char *skip_comment(const char *text); // `text` itself if none starts there
const char *skip_blanks(const char *text);  // also comments and line splices
const char *next_token(const char *text);
const char *next_item(const char *text); // past a token, or a whole bracketed group

// Null unless the text starts so.
const char *after_word(const char *text, const char *word);
const char *after_character(const char *text, char character);

// Lines that a backslash joins count as one.
const char *start_of_line(const char *file, const char *text);
const char *end_of_line(const char *text);

// The first `separator` outside brackets, or else the closing bracket or the end.
const char *end_of_part(const char *text, char separator);

// Whether the first `size` bytes hold `wanted` outside comments and literals.
bool has_character(const char *text, size_t size, char wanted);
bool has_word(const char *text, size_t size, const char *word);
