// PTX as tokens. The text must end in a NUL.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A piece of the module's text.
typedef struct PtxText {
    const char *at;
    size_t length;
} PtxText;

#define TEXT_ARGS(text) (int)(text).length, (text).at // for "%.*s"

static inline PtxText text_of(const char *string)
{
    return (PtxText){string, strlen(string)};
}

static inline bool text_equals(PtxText a, PtxText b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.at, b.at, a.length) == 0);
}

static inline bool text_is(PtxText text, const char *string)
{
    return text.length && text.at[0] == string[0] && text_equals(text, text_of(string));
}

static inline bool text_starts(PtxText text, const char *prefix)
{
    return text.length >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

// The text's place among words that are parted by single spaces, or -1.
int text_index(PtxText text, const char *words);

typedef enum PtxTokenKind {
    TOKEN_END,
    TOKEN_WORD,      // a name or an opcode, with its dots: %tid.x, ld.global.f32
    TOKEN_DIRECTIVE, // its text lacks the dot
    TOKEN_INTEGER,
    TOKEN_SINGLE, // 0f3F800000
    TOKEN_DOUBLE, // 0d3FF0000000000000 or 1.0
    TOKEN_STRING, // its text lacks the quotes
    TOKEN_MARK,   // one character of punctuation, or << or >>
} PtxTokenKind;

typedef struct PtxLexer {
    PtxTokenKind kind; // of the current token
    PtxText text;
    uint64_t value; // a number's bits
    const char *rest;
    const char *error; // where the first syntax error is; every token after it is TOKEN_END
    unsigned depth;    // of the expression being read
} PtxLexer;

PtxLexer lexer_start(const char *text);
void lexer_advance(PtxLexer *lexer);
void lexer_fail(PtxLexer *lexer);

static inline bool lexer_at(const PtxLexer *lexer, char mark)
{
    return lexer->kind == TOKEN_MARK && lexer->text.at[0] == mark;
}

// These move on only if the token is the one named.
bool lexer_accept(PtxLexer *lexer, char mark);
bool lexer_accept_directive(PtxLexer *lexer, const char *name);

// These fail if the token is another.
void lexer_expect(PtxLexer *lexer, char mark);
PtxText lexer_word(PtxLexer *lexer);

// Reads a constant integer expression.
uint64_t lexer_integer(PtxLexer *lexer);

// Moves past the rest of the current token's line.
void lexer_skip_line(PtxLexer *lexer);

// Moves past the braces that open at the current token.
void lexer_skip_braces(PtxLexer *lexer);
