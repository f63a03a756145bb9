#include "report/lexer.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_RAW_DELIMITER = 16 };

static bool at_end(const Lexer *lexer)
{
    return lexer->rest.begin >= lexer->rest.end;
}

static char peek(const Lexer *lexer)
{
    return at_end(lexer) ? '\0' : lexer->text[lexer->rest.begin];
}

static bool take(Lexer *lexer, const char *expected)
{
    size_t length = strlen(expected);
    if (lexer->rest.end - lexer->rest.begin < length ||
        memcmp(lexer->text + lexer->rest.begin, expected, length) != 0)
        return false;
    lexer->rest.begin += length;
    return true;
}

static bool take_splice(Lexer *lexer)
{
    return peek(lexer) == '\\' &&
           (take(lexer, "\\\r\n") || take(lexer, "\\\n") || take(lexer, "\\\r"));
}

static bool at_line_end(const Lexer *lexer)
{
    return at_end(lexer) || peek(lexer) == '\n' || peek(lexer) == '\r';
}

static void skip_past(Lexer *lexer, const char *closing)
{
    while (!at_end(lexer) && !take(lexer, closing))
        lexer->rest.begin++;
}

static void skip_space(Lexer *lexer)
{
    while (!at_end(lexer)) {
        if (take_splice(lexer) || (lexer->rest.begin == 0 && take(lexer, "\xEF\xBB\xBF")))
            continue;
        if (!isspace((unsigned char)peek(lexer)))
            return;
        if (at_line_end(lexer))
            lexer->mid_line = lexer->in_directive = false;
        lexer->rest.begin++;
    }
}

static void skip_line(Lexer *lexer)
{
    while (!at_line_end(lexer))
        if (!take_splice(lexer))
            lexer->rest.begin++;
}

// An unclosed one, such as an apostrophe in an #error, ends with its line.
static void skip_quoted(Lexer *lexer, const char *quote)
{
    while (!at_line_end(lexer) && !take(lexer, quote))
        if (!take_splice(lexer) && !take(lexer, "\\\\") && !take(lexer, "\\\"") &&
            !take(lexer, "\\'"))
            lexer->rest.begin++;
}

static void skip_raw_string(Lexer *lexer)
{
    char closing[LONGEST_RAW_DELIMITER + sizeof ")\""] = ")";
    size_t length = 1;
    while (!at_end(lexer) && peek(lexer) != '(' && length <= LONGEST_RAW_DELIMITER)
        closing[length++] = lexer->text[lexer->rest.begin++];
    closing[length] = '"';
    skip_past(lexer, closing);
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte > 0x7F;
}

static LexemeKind read_word(Lexer *lexer)
{
    static const char *const RAW_PREFIXES[] = {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""};
    for (size_t i = 0; i < COUNT_OF(RAW_PREFIXES); i++) {
        if (take(lexer, RAW_PREFIXES[i])) {
            skip_raw_string(lexer);
            return LEXEME_LITERAL;
        }
    }
    bool number = isdigit((unsigned char)peek(lexer));
    while (is_word_byte(peek(lexer)) || (number && peek(lexer) == '\''))
        lexer->rest.begin++;
    return LEXEME_WORD;
}

static LexemeKind read_lexeme(Lexer *lexer)
{
    if (at_end(lexer))
        return LEXEME_END;
    if (is_word_byte(peek(lexer)))
        return read_word(lexer);
    if (take(lexer, "//")) {
        skip_line(lexer);
        return LEXEME_COMMENT;
    }
    if (take(lexer, "/*")) {
        skip_past(lexer, "*/");
        return LEXEME_COMMENT;
    }
    char first[] = {lexer->text[lexer->rest.begin++], '\0'};
    if (first[0] != '"' && first[0] != '\'')
        return LEXEME_MARK;
    skip_quoted(lexer, first);
    return LEXEME_LITERAL;
}

Lexeme lexer_next(Lexer *lexer)
{
    skip_space(lexer);
    Lexeme lexeme = {.span.begin = lexer->rest.begin};
    lexer->in_directive |= !lexer->mid_line && peek(lexer) == '#';
    lexer->mid_line = true;
    lexeme.in_directive = lexer->in_directive;
    lexeme.kind = read_lexeme(lexer);
    lexeme.span.end = lexer->rest.begin;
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
