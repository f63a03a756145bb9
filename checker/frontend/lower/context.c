// Strings, and small helpers over libclang's cursors.
#include "frontend/lower/context.h"

#include <string.h>

IrString intern(Lowering *l, const char *text)
{
    if (!text || !*text)
        return 0;
    uint64_t *known = map_slot_string(&l->strings, text);
    if (!*known) {
        *known = l->unit->strings.count;
        for (size_t i = 0, size = strlen(text); i <= size; i++)
            VEC_PUSH(l->unit->strings, text[i]);
    }
    return (IrString)*known;
}

IrString intern_clang(Lowering *l, CXString text)
{
    IrString string = intern(l, clang_getCString(text));
    clang_disposeString(text);
    return string;
}

const char *keep_clang(Lowering *l, CXString text)
{
    const char *chars = clang_getCString(text);
    const char *copy = arena_string(&l->nodes, chars ? chars : "");
    clang_disposeString(text);
    return copy;
}

const char *spelling_of(Lowering *l, CXCursor cursor)
{
    return keep_clang(l, clang_getCursorSpelling(cursor));
}

// Cursors for one declaration differ with the way they were reached, but not in this word.
static const void *identity(CXCursor declaration)
{
    return clang_getCanonicalCursor(declaration).data[0];
}

uint64_t *declaration_slot(Map *map, CXCursor declaration)
{
    const void *key = identity(declaration);
    return map_slot(map, (const void *)&key, sizeof key);
}

uint64_t declaration_get(const Map *map, CXCursor declaration)
{
    const void *key = identity(declaration);
    return map_get(map, (const void *)&key, sizeof key);
}

bool same_declaration(CXCursor a, CXCursor b)
{
    return identity(a) == identity(b);
}

bool is_present(CXCursor cursor)
{
    return cursor.kind && !clang_isInvalid(cursor.kind);
}

bool is_function_kind(enum CXCursorKind kind)
{
    return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
           kind == CXCursor_Constructor || kind == CXCursor_Destructor ||
           kind == CXCursor_ConversionFunction;
}

bool is_record_kind(enum CXCursorKind kind)
{
    return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl || kind == CXCursor_UnionDecl;
}

CXType canonical_type(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

static enum CXChildVisitResult add_child(CXCursor child, CXCursor parent, CXClientData data)
{
    (void)parent;
    VEC_PUSH(*(Cursors *)data, child);
    return CXChildVisit_Continue;
}

void list_children(CXCursor cursor, Cursors *children)
{
    clang_visitChildren(cursor, add_child, children);
}
