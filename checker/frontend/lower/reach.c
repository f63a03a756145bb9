#include "frontend/lower/reach.h"

#include "rules/api.h"
#include "support/hash.h"
#include "support/scan.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

enum { MOST_PASSES = 6 };

// In the place of a class, for the names that look like CUDA's and are the project's own.
static const char DEFINED[] = "#defined";

typedef struct Macro {
    const char *name, *end;
    bool reaches_cuda;
} Macro;

typedef VEC(Macro) Macros;

bool is_cuda_call(const char *token)
{
    if (*token == '<')
        return string_after(token, "<<<") != NULL;
    size_t length = word_length(token);
    return islower((unsigned char)*token) && mentions_cuda(token, 1) && *next_token(token) == '(' &&
           strncmp(token + length - strlen("_t"), "_t", strlen("_t")) != 0;
}

// A method's name counts only within its class, since `size` or `reset` could be anybody's.
static Hash name_key(const char *class_name, const char *name, size_t length)
{
    Hash key = hash_bytes(name, length);
    if (*class_name)
        hash_add_string(&key, class_name);
    return key;
}

static bool is_cuda_name(const Lowering *l, const char *class_name, const char *word)
{
    Hash key = name_key(class_name, word, word_length(word));
    return map_get(&l->cuda_names, &key, sizeof key);
}

bool is_wrapper_call(const Lowering *l, const char *token)
{
    return is_name_start(*token) && *next_token(token) == '(' && is_cuda_name(l, "", token);
}

static void add_cuda_name(Lowering *l, const char *class_name, const char *name)
{
    Hash key = name_key(class_name, name, word_length(name));
    *map_slot(&l->cuda_names, &key, sizeof key) = word_length(name) > 0;
}

// A project's own `cudaCheck` or `ncclQueueHead` is judged by its body, if that is in sight.
static bool is_foreign_call(const Lowering *l, const char *token)
{
    return is_cuda_call(token) && !is_cuda_name(l, DEFINED, token);
}

static bool text_reaches_cuda(const Lowering *l, const char *class_name, const char *text,
                              const char *end)
{
    bool is_member = false;
    for (const char *at = skip_blanks(text); *at && at < end; at = next_token(at)) {
        if ((!is_member && is_foreign_call(l, at)) ||
            (is_name_start(*at) && ((!is_member && is_cuda_name(l, "", at)) ||
                                    (*class_name && is_cuda_name(l, class_name, at)))))
            return true;
        is_member = *at == '.' || (*at == '>' && at > text && at[-1] == '-');
    }
    return false;
}

// Whatever names a class whose constructor or destructor reaches CUDA may make one.
static void update_definition(Lowering *l, Definition *definition)
{
    CXCursor cursor = definition->cursor, scope = clang_getCursorSemanticParent(cursor);
    enum CXCursorKind kind = cursor.kind == CXCursor_FunctionTemplate
                                 ? clang_getTemplateCursorKind(cursor)
                                 : cursor.kind;
    if (!definition->has_body || definition->is_device_code)
        return;
    const char *class_name = kind == CXCursor_FunctionDecl ? "" : spelling_of(l, scope);
    const char *text = text_at(l, (Spot){definition->file, definition->begin});
    if (!*text ||
        !text_reaches_cuda(l, class_name, text, text + (definition->end - definition->begin)))
        return;
    if (kind == CXCursor_Constructor || kind == CXCursor_Destructor) {
        add_cuda_name(l, "", class_name);
    } else if (!string_after(spelling_of(l, cursor), "operator")) {
        add_cuda_name(l, class_name, spelling_of(l, cursor));
    }
    definition->reaches_cuda = true;
}

static void list_macros(Lowering *l, SourceFile *file, Macros *macros)
{
    for (const char *at = text_at(l, (Spot){file, 0}); (at = strchr(at, '#')); at++) {
        const char *name = after_word(next_token(at), "define");
        if (name && word_length(name))
            VEC_PUSH(*macros, (Macro){name, end_of_line(name), false});
    }
}

static void update_macro(Lowering *l, Macro *macro)
{
    const char *body = macro->name + word_length(macro->name);
    for (const char *at = skip_blanks(body); *at && at < macro->end; at = next_token(at)) {
        if (is_foreign_call(l, at) || (is_name_start(*at) && is_cuda_name(l, "", at))) {
            add_cuda_name(l, "", macro->name);
            macro->reaches_cuda = true;
            return;
        }
    }
}

// Most names are defined before they are used, so few passes are needed.
void find_cuda_reach(Lowering *l)
{
    Macros macros = {0};
    VEC_EACH(file, l->files)
        if (!(*file)->origin)
            list_macros(l, *file, &macros);
    VEC_EACH(definition, l->definitions) {
        const char *name = text_at(l, written_at(l, clang_getCursorLocation(definition->cursor)));
        if (is_cuda_call(name) &&
            (definition->has_body || !api_find(spelling_of(l, definition->cursor))))
            add_cuda_name(l, DEFINED, name);
    }
    bool changed = true;
    for (int pass = 0; pass < MOST_PASSES && changed; pass++) {
        size_t known = l->cuda_names.count;
        VEC_EACH(macro, macros)
            if (!macro->reaches_cuda)
                update_macro(l, macro);
        VEC_EACH(definition, l->definitions)
            if (!definition->reaches_cuda)
                update_definition(l, definition);
        changed = l->cuda_names.count > known;
    }
    VEC_FREE(macros);
}
