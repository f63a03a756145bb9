// Splits C, C++ or CUDA text just far enough to tell words, comments and literals apart.
#pragma once

#include "report/sources.h"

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
