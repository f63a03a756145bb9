#include "support/scan.h"

#include <ctype.h>
#include <string.h>

size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_word_byte(text[length]))
        length++;
    return length;
}

static bool is_spliced(const char *file, const char *newline)
{
    if (newline > file && newline[-1] == '\r')
        newline--;
    return newline > file && newline[-1] == '\\';
}

const char *start_of_line(const char *file, const char *text)
{
    while (text > file && (text[-1] != '\n' || is_spliced(file, text - 1)))
        text--;
    return text;
}

const char *end_of_line(const char *text)
{
    const char *end = text;
    while (*end && (*end != '\n' || is_spliced(text, end)))
        end++;
    return end;
}

bool is_word(const char *text, size_t length, const char *word)
{
    return text[0] == word[0] && strlen(word) == length && memcmp(text, word, length) == 0;
}

const char *skip_comment(const char *text)
{
    return text[0] == '/' && (text[1] == '/' || text[1] == '*') ? lexeme_end(text, NULL) : text;
}

const char *skip_blanks(const char *text)
{
    while (text) {
        const char *next = isspace((unsigned char)*text) || *text == '\\' ? text + 1
                           : strncmp(text, "\xEF\xBB\xBF", 3) == 0        ? text + 3
                                                                          : skip_comment(text);
        if (next == text)
            break;
        text = next;
    }
    return text;
}

const char *next_token(const char *text)
{
    return text ? skip_blanks(lexeme_end(text, NULL)) : NULL;
}

static int bracket_step(char character)
{
    return (character == '(' || character == '[' || character == '{') -
           (character == ')' || character == ']' || character == '}');
}

const char *next_item(const char *text)
{
    for (long depth = 0; text && *text;) {
        depth += bracket_step(*text);
        text = next_token(text);
        if (depth <= 0)
            break;
    }
    return text;
}

const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    if (!text || strncmp(text, word, length) != 0 || word_length(text) != length)
        return NULL;
    return skip_blanks(text + length);
}

const char *after_character(const char *text, char character)
{
    return text && *text == character ? skip_blanks(text + 1) : NULL;
}

const char *end_of_part(const char *text, char separator)
{
    while (text && *text && *text != separator && bracket_step(*text) >= 0)
        text = next_item(text);
    return text;
}

bool has_character(const char *text, size_t size, char wanted)
{
    for (const char *at = skip_blanks(text); at && *at && at < text + size; at = next_token(at))
        if (*at == wanted)
            return true;
    return false;
}

bool has_word(const char *text, size_t size, const char *word)
{
    for (const char *at = skip_blanks(text); at && *at && at < text + size; at = next_token(at))
        if (after_word(at, word))
            return true;
    return false;
}
