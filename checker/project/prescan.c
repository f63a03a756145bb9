#include "project/prescan.h"

#include "project/input.h"
#include "rules/api.h"
#include "support/scan.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

// The macro that some of a file's tokens have all been behind so far, or null.
typedef struct Guard {
    bool has_tokens;
    const char *macro;
} Guard;

typedef struct Scanner {
    Arena *arena;
    VEC(Directive) directives;
    VEC(char) line;
    unsigned traits;
    VEC(const char *) conditions; // of the open branches, outermost first
    Guard of_calls, of_code;
} Scanner;

static unsigned library_traits(const char *name)
{
    bool is_other = string_after(name, "nppi") || string_after(name, "nvjpeg");
    Library library = api_prefix_library(name);
    bool is_library = library && library != LIBRARY_RUNTIME && library != LIBRARY_DRIVER;
    return is_other || is_library ? TRAIT_CUDA_LIBRARY : 0;
}

bool is_hip_name(const char *name)
{
    return string_after(name, "hip") && isupper((unsigned char)name[strlen("hip")]);
}

static unsigned name_traits(const char *name, size_t length)
{
    if (name[length] == ';' && is_word(name, length, "CUresult"))
        return TRAIT_OWN_DRIVER_API;
    if (name[length] == ';' && is_word(name, length, "cudaError_t"))
        return TRAIT_OWN_RUNTIME_API;
    if (name[0] == 'c' && name[1] == 'u' && length > 5) {
        if (isupper((unsigned char)name[2]))
            return TRAIT_DRIVER_API;
        if (name[2] == 'd' && name[3] == 'a' && isupper((unsigned char)name[4]))
            return TRAIT_RUNTIME_API;
    }
    if (name[0] == 'c' || name[0] == 'n')
        return library_traits(name);
    if (is_word(name, length, "__global__") || is_word(name, length, "__device__"))
        return TRAIT_DEVICE_CODE;
    if (is_word(name, length, "thrust"))
        return TRAIT_CUDA_LIBRARY;
    if (is_hip_name(name))
        return TRAIT_HIP;
    if (is_word(name, length, "export") && after_word(skip_blanks(name + length), "module"))
        return TRAIT_CXX20 | TRAIT_MODULES;
    if (is_word(name, length, "main"))
        return TRAIT_MAIN;
    return is_word(name, length, "jthread") ? TRAIT_CXX20 : 0;
}

bool name_is_toolkit_function(const char *name)
{
    return name_traits(name, word_length(name)) & TRAIT_CUDA;
}

static const char *scan_token(Scanner *scanner, const char *text)
{
    const char *end = lexeme_end(text, NULL);
    if (is_name_start(*text))
        scanner->traits |= name_traits(text, (size_t)(end - text));
    else if (*text == '<' && text[1] == '<' && text[2] == '<')
        scanner->traits |= TRAIT_DEVICE_CODE;
    return end;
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
        } else if (splice_length(text)) {
            text += splice_length(text);
        } else {
            scanner->traits |= string_after(text, "cuda") ? TRAIT_CUDA_DIRECTIVE : 0;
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
    VEC_PUSH(scanner->directives,
             (Directive){kind, copy, arena_string(scanner->arena, text), false});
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
             (Directive){kind, "", arena_format(scanner->arena, "%s%s", test, text), false});
}

static void add_directive(Scanner *scanner)
{
    char *word = scanner->line.items + strspn(scanner->line.items, " \t");
    size_t length = word_length(word);
    const char *rest = word + length + strspn(word + length, " \t");
    size_t name_length = word_length(rest);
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

static void track_branch(Scanner *scanner, const Directive *directive)
{
    if (directive->kind > DIRECTIVE_IF && scanner->conditions.count)
        scanner->conditions.count--;
    if (directive->kind == DIRECTIVE_IF || directive->kind == DIRECTIVE_ELIF)
        VEC_PUSH(scanner->conditions, directive->text);
}

// The X of a condition that is just `X`, `defined X` or `defined(X)`; else of length 0.
static const char *tested_macro(const char *condition, size_t *length)
{
    bool is_defined = is_word(condition, word_length(condition), "defined");
    const char *name = condition + (is_defined ? strlen("defined") : 0);
    name += strspn(name, " \t(");
    *length = is_name_start(*name) ? word_length(name) : 0;
    if (name[*length + strspn(name + *length, " \t)")])
        *length = 0;
    return name;
}

// The first token proposes its outermost macro, and each later one must be behind that too.
static void note_token(Scanner *scanner, Guard *guard)
{
    const char *proposed = guard->macro;
    if (guard->has_tokens && !proposed)
        return;
    guard->macro = NULL;
    VEC_EACH(condition, scanner->conditions) {
        size_t length;
        const char *name = tested_macro(*condition, &length);
        if (length && !guard->has_tokens && !guard->macro)
            guard->macro = arena_format(scanner->arena, "%.*s", (int)length, name);
        else if (length && proposed && is_word(name, length, proposed))
            guard->macro = proposed;
    }
    guard->has_tokens = true;
}

bool macro_names_cuda(const char *macro)
{
    return strcasestr(macro, "cuda") || strcasestr(macro, "gpu");
}

// Any other macro may just choose a variant, such as more checking.
static const char *find_switch(const Scanner *scanner)
{
    const char *macro = scanner->of_calls.macro;
    return (macro && macro_names_cuda(macro)) || scanner->of_code.macro ? macro : NULL;
}

static const char *scan_code(Scanner *scanner, const char *text)
{
    unsigned earlier = scanner->traits;
    scanner->traits = 0;
    const char *end = scan_token(scanner, text);
    if ((scanner->traits & TRAIT_CUDA) && (*text == '<' || end[strspn(end, " \t")] == '(')) {
        note_token(scanner, &scanner->of_calls);
        if (scanner->directives.count)
            VEC_LAST(scanner->directives).before_calls = true;
    }
    note_token(scanner, &scanner->of_code);
    scanner->traits |= earlier;
    return end;
}

Prescan prescan_text(const char *text, Arena *arena)
{
    Scanner scanner = {.arena = arena};
    bool line_is_empty = true;
    for (text = input_skip_byte_order_mark(text); *text;) {
        const char *next = skip_comment(text);
        if (next != text) {
            if (!*next && text[1] == '*' && !strstr(text, "*/") && strstr(text, "cuda"))
                scanner.traits |= TRAIT_CUDA_LIBRARY; // the comment was left open by mistake
            text = next;
        } else if ((unsigned char)*text <= ' ') {
            line_is_empty |= *text++ == '\n';
        } else if (*text == '#' && line_is_empty) {
            text = read_line(&scanner, text + 1);
            size_t known = scanner.directives.count;
            add_directive(&scanner);
            if (scanner.directives.count > known)
                track_branch(&scanner, &VEC_LAST(scanner.directives));
        } else {
            text = scan_code(&scanner, text);
            line_is_empty = false;
        }
    }
    Prescan prescan = {.directive_count = scanner.directives.count,
                       .traits = scanner.traits,
                       .cuda_switch = find_switch(&scanner)};
    if (prescan.directive_count)
        prescan.directives = arena_copy(arena, scanner.directives.items,
                                        prescan.directive_count * sizeof(Directive));
    VEC_FREE(scanner.directives);
    VEC_FREE(scanner.line);
    VEC_FREE(scanner.conditions);
    return prescan;
}
