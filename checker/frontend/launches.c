#include "frontend/launches.h"

#include "support/scan.h"

#include <string.h>

enum { CHEVRONS = 3, MAX_CONFIGURATION_BYTES = 2000 };

static const char BLANKS[] = " \t";

// The length of three such marks with any blanks between them, or 0.
static size_t chevrons_length(const char *text, char mark)
{
    const char *end = text;
    for (int i = 0; i < CHEVRONS; i++) {
        end += i ? strspn(end, BLANKS) : 0;
        if (*end++ != mark)
            return 0;
    }
    return (size_t)(end - text);
}

static bool join_chevrons(char *text)
{
    size_t length = chevrons_length(text, *text);
    memset(text + CHEVRONS, ' ', length - CHEVRONS);
    memset(text, *text, CHEVRONS);
    return length > CHEVRONS;
}

// The closing chevrons, which the kernel's arguments follow; or null if this is no launch.
static char *find_end(char *start)
{
    for (char *text = start; *text && *text != ';' && text - start < MAX_CONFIGURATION_BYTES;
         text++) {
        size_t length = chevrons_length(text, '>');
        if (length && text[length + strspn(text + length, " \t\r\n\\")] == '(')
            return text;
    }
    return NULL;
}

static bool replace_braces(char *text, const char *end)
{
    bool changed = false, starts_argument = true;
    char *open = NULL;
    for (int depth = 0; text < end; text++) {
        if (*text == '{' && starts_argument)
            open = text;
        depth += (strchr("({[", *text) != NULL) - (strchr(")}]", *text) != NULL);
        if (*text == '}' && open && !depth) {
            bool is_empty = open + 1 + strspn(open + 1, BLANKS) == text;
            *open = is_empty ? '1' : '(';
            *text = is_empty ? ' ' : ')';
            open = NULL;
            changed = true;
        }
        if (!strchr(" \t\r\n\\", *text))
            starts_argument = *text == ',' && !depth;
    }
    return changed;
}

// As in `friend Stream &operator<< <T>(...)`.
static bool follows_operator(const char *start, const char *text)
{
    while (text > start && strchr(BLANKS, text[-1]))
        text--;
    size_t length = strlen("operator");
    return (size_t)(text - start) >= length && is_word(text - length, length, "operator");
}

bool launches_respell(char *text)
{
    bool changed = false;
    for (char *next = text; (next = strchr(next, '<')); next++) {
        size_t length = chevrons_length(next, '<');
        char *end = length && !follows_operator(text, next) ? find_end(next + length) : NULL;
        if (!end)
            continue;
        changed |= replace_braces(next + length, end);
        changed |= join_chevrons(next);
        changed |= join_chevrons(end);
        next += length - 1;
    }
    return changed;
}
