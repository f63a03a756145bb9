#include "support/lexer.h"

#include "support/alloc.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_RAW_DELIMITER = 16 };

typedef struct Cursor {
    const char *at;
    const char *limit;
    bool ends_at_nul; // and has no limit
} Cursor;

static bool at_end(const Cursor *cursor)
{
    return cursor->ends_at_nul ? !*cursor->at : cursor->at >= cursor->limit;
}

static char peek(const Cursor *cursor)
{
    return at_end(cursor) ? '\0' : *cursor->at;
}

static inline bool take(Cursor *cursor, const char *expected)
{
    Cursor ahead = *cursor;
    for (; *expected; expected++, ahead.at++)
        if (peek(&ahead) != *expected)
            return false;
    *cursor = ahead;
    return true;
}

static bool take_splice(Cursor *cursor)
{
    return peek(cursor) == '\\' &&
           (take(cursor, "\\\r\n") || take(cursor, "\\\n") || take(cursor, "\\\r"));
}

static bool at_line_end(const Cursor *cursor)
{
    return at_end(cursor) || *cursor->at == '\n' || *cursor->at == '\r';
}

static void skip_past(Cursor *cursor, const char *closing)
{
    while (!at_end(cursor) && !take(cursor, closing))
        cursor->at++;
}

static void skip_line(Cursor *cursor)
{
    while (!at_line_end(cursor))
        if (!take_splice(cursor))
            cursor->at++;
}

// An unclosed one, such as an apostrophe in an #error, ends with its line.
static void skip_quoted(Cursor *cursor, const char *quote)
{
    while (!at_line_end(cursor) && !take(cursor, quote))
        if (!take_splice(cursor) && !take(cursor, "\\\\") && !take(cursor, "\\\"") &&
            !take(cursor, "\\'"))
            cursor->at++;
}

static void skip_raw_string(Cursor *cursor)
{
    char closing[LONGEST_RAW_DELIMITER + sizeof ")\""] = ")";
    size_t length = 1;
    while (!at_end(cursor) && peek(cursor) != '(' && length <= LONGEST_RAW_DELIMITER)
        closing[length++] = *cursor->at++;
    closing[length] = '"';
    skip_past(cursor, closing);
}

static LexemeKind read_word(Cursor *cursor)
{
    static const char *const RAW_PREFIXES[] = {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""};
    Cursor start = *cursor;
    bool number = !is_name_start(peek(cursor));
    while (is_word_byte(peek(cursor)) || (number && peek(cursor) == '\''))
        cursor->at++;
    for (size_t i = 0; peek(cursor) == '"' && i < COUNT_OF(RAW_PREFIXES); i++) {
        if (take(&start, RAW_PREFIXES[i])) {
            *cursor = start;
            skip_raw_string(cursor);
            return LEXEME_LITERAL;
        }
    }
    return LEXEME_WORD;
}

static LexemeKind read_lexeme(Cursor *cursor)
{
    if (at_end(cursor))
        return LEXEME_END;
    if (is_word_byte(peek(cursor)))
        return read_word(cursor);
    if (take(cursor, "//")) {
        skip_line(cursor);
        return LEXEME_COMMENT;
    }
    if (take(cursor, "/*")) {
        skip_past(cursor, "*/");
        return LEXEME_COMMENT;
    }
    char first[] = {*cursor->at++, '\0'};
    if (first[0] != '"' && first[0] != '\'')
        return LEXEME_MARK;
    skip_quoted(cursor, first);
    return LEXEME_LITERAL;
}

const char *lexeme_end(const char *text, LexemeKind *kind)
{
    Cursor cursor = {text, NULL, true};
    LexemeKind found = read_lexeme(&cursor);
    if (kind)
        *kind = found;
    return cursor.at;
}

size_t splice_length(const char *text)
{
    Cursor cursor = {text, NULL, true};
    take_splice(&cursor);
    return (size_t)(cursor.at - text);
}

static void skip_space(Lexer *lexer, Cursor *cursor)
{
    while (!at_end(cursor)) {
        if (take_splice(cursor) || (cursor->at == lexer->text && take(cursor, "\xEF\xBB\xBF")))
            continue;
        if (!isspace((unsigned char)peek(cursor)))
            return;
        if (at_line_end(cursor))
            lexer->mid_line = lexer->in_directive = false;
        cursor->at++;
    }
}

Lexeme lexer_next(Lexer *lexer)
{
    Cursor cursor = {lexer->text + lexer->rest.begin, lexer->text + lexer->rest.end, false};
    skip_space(lexer, &cursor);
    Lexeme lexeme = {.span.begin = (size_t)(cursor.at - lexer->text)};
    lexer->in_directive |= !lexer->mid_line && peek(&cursor) == '#';
    lexer->mid_line = true;
    lexeme.in_directive = lexer->in_directive;
    lexeme.kind = read_lexeme(&cursor);
    lexeme.span.end = lexer->rest.begin = (size_t)(cursor.at - lexer->text);
    return lexeme;
}

Lexeme lexer_next_code(Lexer *lexer)
{
    Lexeme lexeme = lexer_next(lexer);
    while (lexeme.kind == LEXEME_COMMENT)
        lexeme = lexer_next(lexer);
    return lexeme;
}

bool lexeme_is(const char *text, Lexeme lexeme, const char *spelling)
{
    size_t length = lexeme.span.end - lexeme.span.begin;
    return strlen(spelling) == length && memcmp(text + lexeme.span.begin, spelling, length) == 0;
}
