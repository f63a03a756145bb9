#include "project/outline.h"

#include "project/input.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

enum { MAX_RAW_DELIMITER = 16 };

typedef struct Scanner {
    Arena *arena;
    VEC(Directive) directives;
    VEC(char) line;
    unsigned traits;
} Scanner;

size_t identifier_length(const char *text)
{
    size_t length = 0;
    while (is_identifier_char(text[length]))
        length++;
    return length;
}

static size_t continuation_length(const char *text)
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

// Returns `text` itself if no comment starts there.
static const char *skip_comment(const char *text)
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

static bool is_word(const char *text, size_t length, const char *word)
{
    return text[0] == word[0] && strlen(word) == length && memcmp(text, word, length) == 0;
}

static unsigned library_traits(const char *name, size_t length)
{
    static const char *const prefixes[] = {"cublas", "cufft", "curand", "cusparse", "cusolver",
                                           "cudnn",  "nccl",  "nvrtc",  "nppi",     "nvjpeg"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *rest = name[1] == prefixes[i][1] ? string_after(name, prefixes[i]) : NULL;
        if (rest && rest < name + length)
            return TRAIT_CUDA_LIBRARY;
    }
    return 0;
}

static unsigned name_traits(const char *name, size_t length)
{
    if (name[0] == 'c' && name[1] == 'u' && length > 5) {
        if (isupper((unsigned char)name[2]))
            return TRAIT_DRIVER_API;
        if (name[2] == 'd' && name[3] == 'a' && isupper((unsigned char)name[4]))
            return TRAIT_RUNTIME_API;
    }
    if (name[0] == 'c' || name[0] == 'n')
        return library_traits(name, length);
    if (is_word(name, length, "__global__") || is_word(name, length, "__device__"))
        return TRAIT_DEVICE_CODE;
    if (is_word(name, length, "thrust"))
        return TRAIT_CUDA_LIBRARY;
    if (is_word(name, length, "main"))
        return TRAIT_MAIN;
    return is_word(name, length, "jthread") ? TRAIT_CXX20 : 0;
}

// Passes a name, a number, a literal or one other character.
static const char *scan_token(Scanner *scanner, const char *text)
{
    if (*text == '"' || *text == '\'')
        return skip_literal(text);
    size_t length = identifier_length(text);
    if (!length) {
        if (text[0] == '<' && text[1] == '<' && text[2] == '<' && text[-1] != '<' && text[3] != '<')
            scanner->traits |= TRAIT_DEVICE_CODE;
        return text + 1;
    }
    if (isdigit((unsigned char)*text))
        return text + length + (text[length] == '\'');
    if (text[length] == '"' && text[length - 1] == 'R' && length <= 3)
        return skip_raw_string(text + length);
    scanner->traits |= name_traits(text, length);
    return text + length;
}

// Copies a directive's text, without comments and continuations.
static const char *read_line(Scanner *scanner, const char *text)
{
    scanner->line.count = 0;
    while (*text && *text != '\n') {
        const char *next = skip_comment(text);
        if (next != text) {
            VEC_PUSH(scanner->line, ' ');
            text = next;
        } else if (continuation_length(text)) {
            text += continuation_length(text);
        } else {
            for (next = scan_token(scanner, text); text < next; text++)
                VEC_PUSH(scanner->line, *text);
        }
    }
    while (scanner->line.count && isspace((unsigned char)VEC_LAST(scanner->line)))
        scanner->line.count--;
    VEC_PUSH(scanner->line, '\0');
    return text;
}

static void add(Scanner *scanner, DirectiveKind kind, const char *name, size_t length,
                const char *text)
{
    char *copy = arena_alloc(scanner->arena, length + 1);
    memcpy(copy, name, length);
    VEC_PUSH(scanner->directives, (Directive){kind, copy, arena_string(scanner->arena, text)});
}

static void add_include(Scanner *scanner, const char *text)
{
    if (*text == '<')
        add(scanner, DIRECTIVE_INCLUDE, text + 1, strcspn(text + 1, ">"), "");
    else if (*text == '"')
        add(scanner, DIRECTIVE_INCLUDE_QUOTED, text + 1, strcspn(text + 1, "\""), "");
}

static void add_condition(Scanner *scanner, DirectiveKind kind, const char *form, const char *text)
{
    const char *test = !*form ? "" : *form == 'n' ? "!defined " : "defined ";
    VEC_PUSH(scanner->directives,
             (Directive){kind, "", arena_format(scanner->arena, "%s%s", test, text)});
}

static void add_directive(Scanner *scanner)
{
    char *word = scanner->line.items + strspn(scanner->line.items, " \t");
    size_t length = identifier_length(word);
    const char *rest = word + length + strspn(word + length, " \t");
    size_t name_length = identifier_length(rest);
    char keyword[16] = "";
    memcpy(keyword, word, length < sizeof keyword ? length : 0);
    if (strcmp(keyword, "include") == 0)
        add_include(scanner, rest);
    else if (strcmp(keyword, "define") == 0)
        add(scanner, DIRECTIVE_DEFINE, rest, name_length, rest + name_length);
    else if (strcmp(keyword, "undef") == 0)
        add(scanner, DIRECTIVE_UNDEF, rest, name_length, "");
    else if (string_after(keyword, "if"))
        add_condition(scanner, DIRECTIVE_IF, keyword + strlen("if"), rest);
    else if (string_after(keyword, "elif"))
        add_condition(scanner, DIRECTIVE_ELIF, keyword + strlen("elif"), rest);
    else if (strcmp(keyword, "else") == 0)
        add_condition(scanner, DIRECTIVE_ELIF, "", "1");
    else if (strcmp(keyword, "endif") == 0)
        add(scanner, DIRECTIVE_ENDIF, "", 0, "");
}

Outline outline_scan(const char *text, Arena *arena)
{
    Scanner scanner = {.arena = arena};
    bool line_is_empty = true;
    text = input_skip_byte_order_mark(text);
    for (text += strspn(text, "<"); *text;) {
        const char *next = skip_comment(text);
        if (next != text) {
            text = next;
        } else if ((unsigned char)*text <= ' ') {
            line_is_empty |= *text++ == '\n';
        } else if (*text == '#' && line_is_empty) {
            text = read_line(&scanner, text + 1);
            add_directive(&scanner);
        } else {
            text = scan_token(&scanner, text);
            line_is_empty = false;
        }
    }
    Outline outline = {.directive_count = scanner.directives.count, .traits = scanner.traits};
    if (outline.directive_count)
        outline.directives = arena_copy(arena, scanner.directives.items,
                                        outline.directive_count * sizeof(Directive));
    VEC_FREE(scanner.directives);
    VEC_FREE(scanner.line);
    return outline;
}
