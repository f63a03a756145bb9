#include "project/tokens.h"

#include <string.h>

enum { MAX_RAW_DELIMITER = 16 };

size_t identifier_length(const char *text)
{
    size_t length = 0;
    while (is_identifier_char(text[length]))
        length++;
    return length;
}

size_t continuation_length(const char *text)
{
    if (text[0] != '\\')
        return 0;
    return text[1] == '\n' ? 2 : text[1] == '\r' && text[2] == '\n' ? 3 : 0;
}

static const char *skip_past(const char *text, const char *end)
{
    const char *found = strstr(text, end);
    return found ? found + strlen(end) : text + strlen(text);
}

const char *skip_comment(const char *text)
{
    if (text[0] != '/' || (text[1] != '*' && text[1] != '/'))
        return text;
    if (text[1] == '*')
        return skip_past(text + 2, "*/");
    while (*(text += strcspn(text, "\\\n")) == '\\')
        text += continuation_length(text) ? continuation_length(text) : 1;
    return text;
}

static const char *skip_literal(const char *text)
{
    char quote = *text++;
    for (; *text && *text != quote && *text != '\n'; text++)
        text += text[0] == '\\' && text[1];
    return text + (*text == quote);
}

static const char *skip_raw_string(const char *quote)
{
    size_t length = strcspn(quote + 1, "( \n\"");
    if (length > MAX_RAW_DELIMITER || quote[1 + length] != '(')
        return skip_literal(quote);
    char end[MAX_RAW_DELIMITER + 3] = ")";
    memcpy(end + 1, quote + 1, length);
    end[length + 1] = '"';
    return skip_past(quote, end);
}

const char *skip_token(const char *text)
{
    if (*text == '"' || *text == '\'')
        return skip_literal(text);
    if (*text == '<')
        return text + strspn(text, "<");
    size_t length = identifier_length(text);
    if (!length)
        return text + 1;
    if (!is_name_start(*text))
        return text + length + (text[length] == '\'');
    if (text[length] == '"' && text[length - 1] == 'R' && length <= strlen("u8R"))
        return skip_raw_string(text + length);
    return text + length;
}

bool is_word(const char *text, size_t length, const char *word)
{
    return text[0] == word[0] && strlen(word) == length && memcmp(text, word, length) == 0;
}
