// Just enough of C++'s lexical rules to tell code from comments and literals, in NUL-ended text.
#pragma once

#include <stdbool.h>
#include <stddef.h>

static inline bool is_name_start(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static inline bool is_identifier_char(char c)
{
    return is_name_start(c) || (c >= '0' && c <= '9');
}

size_t identifier_length(const char *text);
size_t continuation_length(const char *text); // of a backslash and line end; or 0
bool is_word(const char *text, size_t length, const char *word);

// Returns `text` itself if no comment starts there.
const char *skip_comment(const char *text);

// Passes a name, a number, a literal, a run of `<` or one other character.
const char *skip_token(const char *text);
