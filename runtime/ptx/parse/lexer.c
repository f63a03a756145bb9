#include "runtime/ptx/parse/lexer.h"

#include <locale.h>
#include <stdlib.h>

enum { MAX_NESTING = 64 };

int text_index(PtxText text, const char *words)
{
    for (int index = 0; *words; index++) {
        const char *end = strchrnul(words, ' ');
        if (text_equals(text, (PtxText){words, (size_t)(end - words)}))
            return index;
        words = end + (*end == ' ');
    }
    return -1;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_part(char c)
{
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || is_digit(c) || c == '_' || c == '$' || c == '%';
}

static const char *skip_comment(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return strchrnul(at, '\n');
    if (at[0] != '/' || at[1] != '*')
        return at;
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

static const char *skip_blanks(const char *at)
{
    for (const char *before = NULL; at != before; at = skip_comment(at))
        for (before = at; *at && (unsigned char)*at <= ' ';)
            at++;
    return at;
}

static const char *end_of_name(const char *at, bool with_dots)
{
    for (;; at++) {
        if (at[0] == ':' && at[1] == ':')
            at++;
        else if (!is_name_part(*at) && !(with_dots && *at == '.'))
            return at;
    }
}

// The program may have set a locale whose decimal point is a comma.
static uint64_t read_decimal(const char *at, char **end)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double number = strtod_l(at, end, plain);
    uint64_t bits;
    freelocale(plain);
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static const char *read_number(PtxLexer *lexer, const char *at)
{
    char *end;
    int prefix = at[0] == '0' ? at[1] | 32 : 0;
    char after_digits = at[strspn(at, "0123456789")];
    if (prefix == 'f' || prefix == 'd') {
        lexer->kind = prefix == 'f' ? TOKEN_SINGLE : TOKEN_DOUBLE;
        lexer->value = strtoull(at + 2, &end, 16);
    } else if (after_digits == '.' || (after_digits | 32) == 'e') {
        lexer->kind = TOKEN_DOUBLE;
        lexer->value = read_decimal(at, &end);
    } else {
        lexer->kind = TOKEN_INTEGER;
        lexer->value = prefix == 'b' ? strtoull(at + 2, &end, 2) : strtoull(at, &end, 0);
        end += *end == 'U';
    }
    return end;
}

void lexer_advance(PtxLexer *lexer)
{
    const char *at = skip_blanks(lexer->rest), *end = at;
    if (!*at || lexer->error) {
        lexer->kind = TOKEN_END;
    } else if (is_digit(*at)) {
        end = read_number(lexer, at);
    } else if (is_name_part(*at)) {
        lexer->kind = TOKEN_WORD;
        end = end_of_name(at, true);
    } else if (*at == '.') {
        lexer->kind = TOKEN_DIRECTIVE;
        end = end_of_name(++at, false);
    } else if (*at == '"') {
        lexer->kind = TOKEN_STRING;
        end = strchrnul(++at, '"');
    } else {
        lexer->kind = TOKEN_MARK;
        end += 1 + ((*at == '<' || *at == '>') && at[1] == *at);
    }
    lexer->text = (PtxText){at, (size_t)(end - at)};
    lexer->rest = end + (lexer->kind == TOKEN_STRING && *end);
}

PtxLexer lexer_start(const char *text)
{
    PtxLexer lexer = {.rest = text};
    lexer_advance(&lexer);
    return lexer;
}

void lexer_fail(PtxLexer *lexer)
{
    if (!lexer->error)
        lexer->error = lexer->text.at;
    lexer->kind = TOKEN_END;
}

bool lexer_accept(PtxLexer *lexer, char mark)
{
    bool found = lexer_at(lexer, mark);
    if (found)
        lexer_advance(lexer);
    return found;
}

bool lexer_accept_directive(PtxLexer *lexer, const char *name)
{
    bool found = lexer->kind == TOKEN_DIRECTIVE && text_is(lexer->text, name);
    if (found)
        lexer_advance(lexer);
    return found;
}

void lexer_expect(PtxLexer *lexer, char mark)
{
    if (!lexer_accept(lexer, mark))
        lexer_fail(lexer);
}

PtxText lexer_word(PtxLexer *lexer)
{
    PtxText text = lexer->text;
    if (lexer->kind != TOKEN_WORD)
        lexer_fail(lexer);
    lexer_advance(lexer);
    return text;
}

static uint64_t read_term(PtxLexer *lexer)
{
    uint64_t value = lexer->value;
    if (++lexer->depth > MAX_NESTING)
        lexer_fail(lexer);
    if (lexer_accept(lexer, '-')) {
        value = -read_term(lexer);
    } else if (lexer_accept(lexer, '~')) {
        value = ~read_term(lexer);
    } else if (lexer_accept(lexer, '+')) {
        value = read_term(lexer);
    } else if (lexer_accept(lexer, '(')) {
        value = lexer_integer(lexer);
        lexer_expect(lexer, ')');
    } else if (lexer->kind == TOKEN_INTEGER) {
        lexer_advance(lexer);
    } else {
        lexer_fail(lexer);
    }
    lexer->depth--;
    return value;
}

static int precedence(const PtxLexer *lexer)
{
    int index = lexer->kind == TOKEN_MARK ? text_index(lexer->text, "| ^ & << >> + - * /") : -1;
    return (const int[]){0, 1, 2, 3, 4, 4, 5, 5, 6, 6}[index + 1];
}

static uint64_t apply(char mark, uint64_t a, uint64_t b)
{
    switch (mark) {
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case '<':
        return a << b % 64;
    case '>':
        return (uint64_t)((int64_t)a >> b % 64);
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        return b == 0 || b == UINT64_MAX ? a * b : (uint64_t)((int64_t)a / (int64_t)b);
    }
}

static uint64_t read_above(PtxLexer *lexer, int floor)
{
    uint64_t value = read_term(lexer);
    for (int level; (level = precedence(lexer)) > floor;) {
        char mark = lexer->text.at[0];
        lexer_advance(lexer);
        value = apply(mark, value, read_above(lexer, level));
    }
    return value;
}

uint64_t lexer_integer(PtxLexer *lexer)
{
    return read_above(lexer, 0);
}

void lexer_skip_line(PtxLexer *lexer)
{
    lexer->rest = strchrnul(lexer->text.at, '\n');
    lexer_advance(lexer);
}

// Most of a module is the bodies of functions that never run, so this makes no tokens.
void lexer_skip_braces(PtxLexer *lexer)
{
    const char *at = lexer->rest;
    size_t depth = lexer_at(lexer, '{');
    while (depth && *(at += strcspn(at, "{}/\""))) {
        depth += (*at == '{') - (*at == '}');
        const char *end = *at == '"' ? strchrnul(at + 1, '"') : skip_comment(at);
        at = end + (*end && (end == at || *at == '"'));
    }
    if (depth || !lexer_at(lexer, '{'))
        lexer_fail(lexer);
    lexer->rest = at;
    lexer_advance(lexer);
}
