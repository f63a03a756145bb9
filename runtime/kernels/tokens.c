#include "runtime/kernels/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static size_t word_length(const char *text)
{
    size_t length = 0;
    for (;;) {
        if (text[length] == ':' && text[length + 1] == ':')
            length += 2;
        else if (isalnum((unsigned char)text[length]) ||
                 (text[length] && strchr("_$%.", text[length])))
            length++;
        else
            return length;
    }
}

// Comments, strings, and the one directive that no semicolon ends.
static size_t ignored_length(const char *text)
{
    if (strncmp(text, "//", 2) == 0 ||
        (strncmp(text, ".loc", 4) == 0 && isspace((unsigned char)text[4])))
        return strcspn(text, "\n");
    if (strncmp(text, "/*", 2) != 0 && *text != '"')
        return 0;
    const char *closer = *text == '"' ? "\"" : "*/";
    const char *end = strstr(text + strlen(closer), closer);
    return end ? (size_t)(end - text) + strlen(closer) : strlen(text);
}

const char *statement_read(const char *text, const char *ends, Statement *statement)
{
    bool in_brackets = false, in_predicate = false;
    statement->count = 0;
    statement->predicated = false;
    while (!strchr(ends, *text)) {
        size_t length = ignored_length(text);
        if (!length && (length = word_length(text))) {
            if (!in_predicate && text[length] != ':' && statement->count < STATEMENT_WORDS)
                statement->words[statement->count++] = (Word){text, length, in_brackets};
            in_predicate = false;
        } else if (*text == '[' || *text == ']') {
            in_brackets = *text == '[';
        } else if (*text == '@') {
            in_predicate = statement->predicated = true;
        }
        text += length ? length : 1;
    }
    return text;
}

bool word_is(Word word, const char *text)
{
    return word.length == strlen(text) && word_starts(word, text);
}

bool word_starts(Word word, const char *prefix)
{
    return word.length >= strlen(prefix) && memcmp(word.text, prefix, strlen(prefix)) == 0;
}

bool word_has(Word word, const char *part)
{
    return memmem(word.text, word.length, part, strlen(part)) != NULL;
}

uint32_t word_number(Word word)
{
    return (uint32_t)strtoul(word.text, NULL, 10);
}
