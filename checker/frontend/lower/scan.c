// A rough lexer: words, literals, comments and brackets.
#include "frontend/lower/scan.h"

#include <ctype.h>
#include <string.h>

size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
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

const char *skip_blanks(const char *text)
{
    while (text) {
        if (isspace((unsigned char)*text) || *text == '\\') {
            text++;
        } else if (text[0] == '/' && text[1] == '/') {
            text = end_of_line(text);
        } else if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : strchr(text, '\0');
        } else {
            break;
        }
    }
    return text;
}

static const char *end_of_literal(const char *text)
{
    char quote = *text++;
    while (*text && *text != quote && *text != '\n')
        text += text[0] == '\\' && text[1] ? 2 : 1;
    return *text ? text + 1 : text;
}

const char *next_token(const char *text)
{
    if (!text || !*text)
        return text;
    if (*text == '"' || *text == '\'')
        return skip_blanks(end_of_literal(text));
    size_t length = word_length(text);
    while (isdigit((unsigned char)*text) && text[length] == '\'')
        length += 1 + word_length(text + length + 1);
    return skip_blanks(text + (length ? length : 1));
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

static bool is_cuda_word(const char *word)
{
    static const char *const prefixes[] = {"cuda",  "CU",     "cublas",   "cudnn",
                                           "cufft", "curand", "cusolver", "cusparse",
                                           "nccl",  "nvrtc",  "<<<"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (*word == *prefixes[i] && strncmp(word, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return word[0] == 'c' && word[1] == 'u' && isupper((unsigned char)word[2]);
}

bool mentions_cuda(const char *text, size_t size)
{
    for (const char *at = skip_blanks(text); at && *at && at < text + size; at = next_token(at))
        if (is_cuda_word(at))
            return true;
    return false;
}
