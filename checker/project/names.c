#include "project/names.h"

#include "support/alloc.h"
#include "support/scan.h"

#include <string.h>

typedef struct Name {
    const char *text;
    size_t length;
} Name;

// What is known of the declaration at file scope that is being read.
typedef struct Declaration {
    Name name; // the last one, or its class
    bool after_name, is_static, has_value;
    bool opens_scope; // a namespace or `extern "C"`, whose braces hold more of file scope
} Declaration;

typedef struct Reader {
    bool is_header;
    NameCallback *visit;
    void *context;
    unsigned depth; // of brackets of any kind
    unsigned braces;
    Declaration declaration;
} Reader;

static bool is_everywhere(Name name)
{
    static const char *const common[] = {"main",  "std",      "void",     "int",   "__attribute__",
                                         "const", "noexcept", "operator", "struct"};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        if (is_word(name.text, name.length, common[i]))
            return true;
    return false;
}

static void read_name(Reader *reader, Name name, bool is_qualified)
{
    Declaration *declaration = &reader->declaration;
    if (!reader->is_header || reader->braces || declaration->has_value)
        reader->visit(name.text, name.length, NAME_USED, reader->context);
    if (reader->depth)
        return;
    declaration->is_static |= is_word(name.text, name.length, "static");
    declaration->opens_scope |= is_word(name.text, name.length, "namespace");
    if (!is_qualified || !declaration->name.text)
        declaration->name = name;
    declaration->after_name = true;
}

static void note_definition(Reader *reader, char next)
{
    Declaration *declaration = &reader->declaration;
    if (declaration->after_name && !declaration->is_static && !declaration->opens_scope &&
        !declaration->has_value && !reader->is_header && strchr("(=;[,{<", next) &&
        !is_everywhere(declaration->name))
        reader->visit(declaration->name.text, declaration->name.length,
                      next == '(' || next == '<' ? NAME_FUNCTION : NAME_VARIABLE, reader->context);
    declaration->after_name = false;
    declaration->has_value = next == '=' || (declaration->has_value && next != ',');
}

static void read_mark(Reader *reader, const char *mark)
{
    Declaration *declaration = &reader->declaration;
    if (!reader->depth) {
        if (*mark == '"' && mark[1] == 'C')
            declaration->opens_scope = true;
        else if (*mark == '(')
            declaration->opens_scope = false;
        note_definition(reader, *mark);
    }
    bool enters_scope = *mark == '{' && !reader->depth && declaration->opens_scope;
    if (strchr("([{", *mark) && !enters_scope) {
        reader->depth++;
        reader->braces += *mark == '{';
    } else if (strchr(")]}", *mark) && reader->depth) {
        reader->depth--;
        reader->braces -= *mark == '}' && reader->braces;
    }
    if (!reader->depth && (enters_scope || *mark == ';' || *mark == '}'))
        *declaration = (Declaration){0};
}

static const char *read_directive(Reader *reader, const char *text)
{
    while (*text && *text != '\n') {
        const char *end = text + splice_length(text);
        end = end != text ? end : skip_comment(text);
        end = end != text ? end : lexeme_end(text, NULL);
        if (is_name_start(*text))
            reader->visit(text, (size_t)(end - text), NAME_USED, reader->context);
        text = end;
    }
    return text;
}

void names_visit(const char *text, bool is_header, NameCallback *visit, void *context)
{
    Reader reader = {.is_header = is_header, .visit = visit, .context = context};
    for (const char *start = text, *end; *text; text = end) {
        if ((end = skip_comment(text)) != text)
            continue;
        end = *text == '#' ? read_directive(&reader, text) : lexeme_end(text, NULL);
        // Branches of an #if may each open a brace, so one in the first column ends any function.
        if (*text == '}' && text > start && text[-1] == '\n' && reader.depth)
            reader.depth = reader.braces = 1;
        if (is_name_start(*text))
            read_name(&reader, (Name){text, (size_t)(end - text)},
                      text - start > 1 && text[-1] == ':' && text[-2] == ':');
        else if ((unsigned char)*text > ' ' && *text != '#')
            read_mark(&reader, text);
    }
}
