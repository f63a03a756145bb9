// typeid gives the address of its type's name. libclang shows the operand only if it is an
// expression or a declared name, so built-in types and template parameters are read from the text.
#include "frontend/lower/code.h"
#include "frontend/lower/files.h"
#include "support/scan.h"
#include "support/strings.h"

#include <string.h>

static const char *name_of_type(Lowering *l, CXType type)
{
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_LValueReference || type.kind == CXType_RValueReference)
        type = clang_getPointeeType(type);
    bool is_known = type.kind > CXType_Unexposed && type.kind != CXType_Dependent;
    return is_known ? keep_clang(l, clang_getTypeSpelling(clang_getUnqualifiedType(type))) : NULL;
}

// The position of a template's type parameter, or -1.
static int parameter_number(Lowering *l, CXCursor template, const char *name)
{
    Cursors children = {0};
    int number = -1;
    if (is_present(template))
        list_children(template, &children);
    for (size_t i = 0; i < children.count && number < 0; i++)
        if (children.items[i].kind == CXCursor_TemplateTypeParameter &&
            strcmp(spelling_of(l, children.items[i]), name) == 0)
            number = (int)i;
    VEC_FREE(children);
    return number;
}

static const char *template_argument(Lowering *l, const char *name)
{
    for (CXCursor scope = l->body->definition; clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope)) {
        CXCursor template = clang_getSpecializedCursorTemplate(scope);
        int number = parameter_number(l, template, name);
        if (number >= 0 && template.kind == CXCursor_ClassTemplatePartialSpecialization)
            return NULL;
        if (number >= 0)
            return name_of_type(
                l,
                is_record_kind(scope.kind)
                    ? clang_Type_getTemplateArgumentAsType(canonical_type(scope), (unsigned)number)
                    : clang_Cursor_getTemplateArgumentType(scope, (unsigned)number));
    }
    return NULL;
}

static const char *named_type(Lowering *l, Node *node, const char *name)
{
    static const char *const built_in[] = {
        "bool",  "char",         "signed char", "unsigned char", "short",     "unsigned short",
        "int",   "unsigned int", "long",        "unsigned long", "long long", "unsigned long long",
        "float", "double",       "long double", "void",          NULL};
    if (string_among(name, built_in))
        return name;
    Cursors children = {0};
    list_children(node->cursor, &children);
    CXCursor last = children.count ? VEC_LAST(children) : clang_getNullCursor();
    VEC_FREE(children);
    if (last.kind == CXCursor_TypeRef && !strpbrk(name, "*[(<"))
        return name_of_type(l, clang_getCursorType(last));
    return template_argument(l, name);
}

static const char *operand_type(Lowering *l, Node *node)
{
    const char *text = after_character(after_word(spelled_text(l, node->cursor), "typeid"), '(');
    if (node->count == 1 && !node->names_type && text && !strchr("[(", *next_token(text))) {
        IrTypeId type = type_of(l, node->kids);
        record_of(l, type);
        return type_at(l, type).flags & IR_TYPE_POLYMORPHIC
                   ? NULL
                   : name_of_type(l, clang_getCursorType(node->kids[0].cursor));
    }
    size_t size = text ? (size_t)(end_of_part(text, ')') - text) : 0;
    while (size && text[size - 1] == ' ')
        size--;
    return size ? named_type(l, node, arena_format(&l->nodes, "%.*s", (int)size, text)) : NULL;
}

IrReg type_info_address(Lowering *l, Node *node)
{
    const char *name = operand_type(l, node);
    if (!name)
        return emit_unknown(l, pointer_to(l, type_of(l, node)));
    return emit_value(
        l, (IrInstr){.op = IR_STRING, .text = intern(l, name), .place = place_of(l, node)});
}
