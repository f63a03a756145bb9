// The lexer: it splits C, C++ or CUDA text just far enough to tell words, comments and literals
// apart. Fingerprints are made of its lexemes, so stored baselines depend on where it splits.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Bytes of a text.
typedef struct Span {
    size_t begin, end;
} Span;

typedef enum LexemeKind {
    LEXEME_END,
    LEXEME_WORD, // an identifier or a number
    LEXEME_LITERAL,
    LEXEME_COMMENT,
    LEXEME_MARK, // one byte of punctuation
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    Span span;
    bool in_directive; // it is part of a preprocessor line
} Lexeme;

// Start with `text` and the `rest` of it to read.
typedef struct Lexer {
    const char *text;
    Span rest;
    bool mid_line, in_directive;
} Lexer;

Lexeme lexer_next(Lexer *lexer);

// Skips comments.
Lexeme lexer_next_code(Lexer *lexer);

bool lexeme_is(const char *text, Lexeme lexeme, const char *spelling);

static inline bool is_name_start(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
           (unsigned char)c > 0x7F;
}

static inline bool is_word_byte(char c)
{
    return is_name_start(c) || (c >= '0' && c <= '9');
}

// The end of the lexeme that begins at `text`, in text that ends at a NUL. `kind` may be null.
const char *lexeme_end(const char *text, LexemeKind *kind);

size_t splice_length(const char *text); // of a backslash and line end; or 0
