// Names and keys. A key is libclang's USR, mended where two things would share one.
#include "frontend/lower/names.h"

#include "frontend/lower/files.h"
#include "support/hash.h"
#include "support/strings.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_KEY = 120 };

bool is_closure(Lowering *l, CXCursor record)
{
    return record.kind == CXCursor_ClassDecl && string_after(spelling_of(l, record), "(lambda");
}

static const char *own_name(Lowering *l, CXCursor declaration)
{
    if (declaration.kind == CXCursor_Constructor)
        return own_name(l, clang_getCursorSemanticParent(declaration));
    const char *name = spelling_of(l, declaration);
    if (string_after(name, "(lambda"))
        return "lambda";
    return strstr(name, "(unnamed") || strstr(name, "(anonymous") ? IR_UNNAMED : name;
}

static bool names_scope(CXCursor scope)
{
    if (scope.kind == CXCursor_Namespace)
        return !clang_Cursor_isInlineNamespace(scope) && !clang_Cursor_isAnonymous(scope);
    return is_record_kind(scope.kind);
}

const char *qualified_name(Lowering *l, CXCursor declaration)
{
    const char *name = own_name(l, declaration);
    for (CXCursor scope = clang_getCursorSemanticParent(declaration);
         clang_isDeclaration(scope.kind) && !is_function_kind(scope.kind);
         scope = clang_getCursorSemanticParent(scope))
        if (names_scope(scope))
            name = arena_format(&l->nodes, "%s::%s", own_name(l, scope), name);
    return name;
}

// Lambdas from one macro have one USR, so the later ones are numbered.
static IrString unique_key(Lowering *l, const char *key)
{
    size_t length = strlen(key);
    if (length > LONGEST_KEY)
        key = arena_format(&l->nodes, "%.*s~%016" PRIx64, LONGEST_KEY / 2, key,
                           hash_bytes(key, length).low);
    uint64_t earlier = (*map_slot_string(&l->keys, key))++;
    return intern(l, earlier ? arena_format(&l->nodes, "%s#%" PRIu64, key, earlier) : key);
}

IrString record_key(Lowering *l, CXCursor record)
{
    const char *usr = keep_clang(l, clang_getCursorUSR(record));
    SourceFile *file = written_at(l, clang_getCursorLocation(record)).file;
    if (!file || clang_getCursorLinkage(record) == CXLinkage_External)
        return unique_key(l, usr);
    // A USR holds only the last part of its file's path.
    IrString path = file->origin ? l->unit->source : file->path;
    if (file->origin && clang_Type_getNumTemplateArguments(clang_getCursorType(record)) < 0)
        return unique_key(l, usr);
    return unique_key(l, arena_format(&l->nodes, "%s:%s", usr, ir_string(l->unit, path)));
}

IrString symbol_key(Lowering *l, CXCursor declaration)
{
    const char *usr = keep_clang(l, clang_getCursorUSR(declaration));
    const char *name = spelling_of(l, declaration);
    const char *rest = string_after(usr, is_function_kind(declaration.kind) ? "c:@F@" : "c:@");
    bool is_plain = rest && (strcmp(rest, name) == 0 || string_after(rest, "main#"));
    return is_plain ? intern(l, name) : unique_key(l, *usr ? usr : name);
}

IrString selector_of(Lowering *l, CXCursor method)
{
    if (method.kind == CXCursor_Destructor)
        return intern(l, "~");
    CXType type = canonical_type(method);
    const char *selector = arena_format(&l->nodes, "%s(", spelling_of(l, method));
    for (int i = 0; i < clang_getNumArgTypes(type); i++)
        selector = arena_format(&l->nodes, "%s%s%s", selector, i ? ", " : "",
                                keep_clang(l, clang_getTypeSpelling(clang_getArgType(type, i))));
    return intern(l, arena_format(&l->nodes, "%s)%s", selector,
                                  clang_CXXMethod_isConst(method) ? " const" : ""));
}
