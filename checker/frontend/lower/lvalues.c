// Expressions that designate memory.
#include "frontend/lower/code.h"
#include "frontend/lower/files.h"
#include "frontend/lower/symbols.h"

#include <string.h>

static bool is_member_pointer_access(const Node *node)
{
    return binary_operator(node) == CX_BO_PtrMemD || binary_operator(node) == CX_BO_PtrMemI;
}

// A cast to a reference shows only the type referred to, but its operand is left unconverted.
static bool converts_lvalue(Lowering *l, Node *cast)
{
    Node *operand = last_kid(cast);
    IrTypeId from = type_of(l, operand);
    IrTypeId to = type_of(l, cast);
    if (from == to || (type_is(l, from, IR_TYPE_ARRAY) && type_is(l, to, IR_TYPE_ARRAY)))
        return is_lvalue(l, operand);
    if (type_is(l, from, IR_TYPE_RECORD) && type_is(l, to, IR_TYPE_RECORD))
        return true;
    while (operand->kind == CXCursor_ParenExpr && operand->count)
        operand = operand->kids;
    bool decays = type_is(l, from, IR_TYPE_ARRAY) || from == l->function_type;
    return is_explicit_cast(cast) && is_cxx(l) && to && (!decays || is_object(l, to)) &&
           !is_wrapper(operand) && !is_explicit_cast(operand) &&
           operand->kind != CXCursor_ConditionalOperator && is_lvalue(l, operand);
}

static bool is_lvalue_or_throw(Lowering *l, Node *node)
{
    return without_wrappers(node)->kind == CXCursor_CXXThrowExpr || is_lvalue(l, node);
}

bool is_lvalue(Lowering *l, Node *node)
{
    if (node->bound)
        return true;
    if (is_broken(l, node))
        return false;
    if (is_wrapper(node) || is_explicit_cast(node))
        return converts_lvalue(l, node);
    switch (node->kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
        return is_present(referenced(node)) && referenced(node).kind != CXCursor_EnumConstantDecl;
    case CXCursor_ArraySubscriptExpr:
        return node->count == 2;
    case CXCursor_CompoundLiteralExpr:
        return node->count && !is_cxx(l);
    case CXCursor_StringLiteral:
    case CXCursor_CXXTypeidExpr:
        return true;
    case CXCursor_CallExpr:
        return type_is(l, call_result(l, node), IR_TYPE_REFERENCE);
    case CXCursor_InitListExpr:
        return node->count == 1 && type_of(l, node) == type_of(l, node->kids) &&
               is_lvalue(l, node->kids);
    case CXCursor_ConditionalOperator:
        return node->count == 3 && type_of(l, node) && is_lvalue_or_throw(l, &node->kids[1]) &&
               is_lvalue_or_throw(l, &node->kids[2]);
    default:
        if (binary_operator(node) == CX_BO_Comma)
            return is_lvalue(l, last_kid(node));
        return unary_operator(node) == CXUnaryOperator_Deref || is_member_pointer_access(node) ||
               (is_update(node) && unary_operator(node) != CXUnaryOperator_PostInc &&
                unary_operator(node) != CXUnaryOperator_PostDec);
    }
}

IrReg convert_address(Lowering *l, IrReg address, IrTypeId from, IrTypeId to)
{
    int64_t offset = 0;
    if (from == to || !type_is(l, from, IR_TYPE_RECORD) || !type_is(l, to, IR_TYPE_RECORD))
        return address;
    if (find_subobject(l, from, to, &offset))
        return emit_offset(l, address, offset, 0);
    return find_subobject(l, to, from, &offset) ? emit_offset(l, address, -offset, 0) : address;
}

static IrString field_text(Lowering *l, IrTypeId owner, const char *name)
{
    bool is_named = *name && !strchr(name, '(');
    if (!is_named)
        return 0;
    const char *record = type_name(l, owner), *key = ir_string(l->unit, type_at(l, owner).key);
    const char *code = strcmp(record, IR_UNNAMED) == 0 ? key : strchr(key, '>');
    return intern(l, code ? arena_format(&l->nodes, "%s::%s>%s", record, name, code)
                          : arena_format(&l->nodes, "%s::%s", record, name));
}

IrReg part_address(Lowering *l, IrReg object, IrTypeId owner, const Part *part)
{
    return emit_offset(l, object, part->offset,
                       field_text(l, owner, ir_string(l->unit, part->name)));
}

// An implicit `this` is not shown; any other kid is a template argument.
static Node *object_of(Lowering *l, Node *member)
{
    if (!member->count || !clang_isExpression(member->kids[0].kind))
        return NULL;
    IrType type = type_at(l, type_of(l, member->kids));
    return type.kind == IR_TYPE_INTEGER ? NULL : member->kids;
}

IrReg object_address(Lowering *l, Node *member, IrTypeId *type)
{
    Node *object = object_of(l, member);
    if (!object)
        return this_pointer(l, type);
    *type = type_of(l, object);
    if (!type_is(l, *type, IR_TYPE_POINTER))
        return address_of(l, object);
    // The caller converts to a base class itself, without the test for a null pointer.
    while (object->kind == CXCursor_UnexposedExpr && is_wrapper(object) &&
           type_is(l, type_of(l, object->kids), IR_TYPE_POINTER))
        object = object->kids;
    *type = type_at(l, type_of(l, object)).element;
    return value_of(l, object);
}

static IrReg member_address(Lowering *l, Node *node, CXCursor field)
{
    IrTypeId type = 0;
    IrReg object = object_address(l, node, &type);
    IrTypeId owner = owner_of(l, field);
    // An instantiation with an error lists no fields, and would have them all at one address.
    if (l->has_errors && !find_field(l, field) && clang_Cursor_getOffsetOfField(field) < 0)
        return emit_unknown(l, pointer_to(l, without_reference(l, declared_type(l, field))));
    IrReg address = emit_offset(l, convert_address(l, object, type, owner), field_offset(l, field),
                                field_text(l, owner, spelling_of(l, field)));
    IrTypeId declared = declared_type(l, field);
    return type_is(l, declared, IR_TYPE_REFERENCE)
               ? emit_load(l, address, declared, place_of(l, node))
               : address;
}

// Between braces an overloaded name is left unresolved. CUDA's overloads all mean the same.
static CXCursor only_overload(Lowering *l, CXCursor name)
{
    CXCursor found = clang_getNullCursor();
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(name); i++) {
        CXCursor candidate = clang_getOverloadedDecl(name, i);
        bool is_cuda = origin_of(l, candidate) & IR_SYMBOL_TOOLKIT;
        if (!is_cuda && clang_getNumOverloadedDecls(name) > 1)
            return clang_getNullCursor();
        if (is_function_kind(candidate.kind) &&
            (!is_present(found) ||
             clang_Cursor_getNumArguments(candidate) < clang_Cursor_getNumArguments(found)))
            found = candidate;
    }
    return found;
}

static IrReg name_address(Lowering *l, Node *node)
{
    CXCursor target = referenced(node);
    if (target.kind == CXCursor_OverloadedDeclRef && !is_present(target = only_overload(l, target)))
        return emit_unknown(l, pointer_to(l, l->function_type));
    bool is_field = target.kind == CXCursor_FieldDecl;
    if (is_field && node->kind == CXCursor_MemberRefExpr)
        return member_address(l, node, target);
    if (is_field) // a pointer to a data member is its offset
        return emit_const(l, field_offset(l, target), l->size_type);
    if (node->kind == CXCursor_MemberRefExpr && object_of(l, node))
        evaluate(l, node->kids, (Goal){.want = WANT_NOTHING});

    if (is_function_kind(target.kind))
        return emit_value(
            l,
            (IrInstr){.op = IR_SYMBOL, .number = symbol_of(l, target), .place = place_of(l, node)});
    return variable_address(l, target, node);
}

static IrReg element_address(Lowering *l, Node *node)
{
    bool is_reversed = type_is(l, type_of(l, node->kids), IR_TYPE_INTEGER);
    Node *base = &node->kids[is_reversed];
    bool is_vector =
        type_is(l, type_of(l, base), IR_TYPE_OTHER) && type_of(l, base) != l->other_type;
    IrReg start = is_vector ? address_of(l, base) : value_of(l, base);
    IrReg index = value_of(l, &node->kids[!is_reversed]);
    int64_t stride = type_at(l, type_of(l, node)).size;
    if (!stride) // a row of a variable-length array, or of an unknown type
        index = emit_unknown(l, l->size_type);
    return emit_index(l, start, index, stride ? stride : 1, place_of(l, node));
}

static char unescape(const char **text)
{
    static const char letters[] = "abfnrtv";
    static const char meanings[] = "\a\b\f\n\r\t\v";
    char first = *(*text)++;
    if (first >= '0' && first <= '7') {
        unsigned code = (unsigned)first - '0';
        for (int i = 0; i < 2 && **text >= '0' && **text <= '7'; i++)
            code = code * 8 + (unsigned)(*(*text)++ - '0');
        return (char)code;
    }
    const char *letter = strchr(letters, first);
    return (char)(letter ? meanings[letter - letters] : first);
}

// libclang spells a literal in one canonical way, whatever pieces it was written in.
static IrReg string_address(Lowering *l, Node *node)
{
    const char *text = strchr(spelling_of(l, node->cursor), '"');
    if (!text)
        return emit_unknown(l, pointer_to(l, 0));
    char *bytes = ARENA_NEW(&l->nodes, char, strlen(text));
    const char *end = strchr(++text, '\0') - 1;
    for (char *next = bytes; text < end; next++) {
        *next = *text++;
        if (*next == '\\')
            *next = unescape(&text);
    }
    return emit_value(l, (IrInstr){.op = IR_STRING,
                                   .text = intern(l, bytes),
                                   .type = type_of(l, node),
                                   .place = place_of(l, node)});
}

static IrReg literal_address(Lowering *l, Node *node)
{
    IrTypeId type = type_of(l, node);
    Destination literal = {new_temporary(l, node, type), type, place_of(l, node)};
    initialize(l, literal, last_kid(node));
    return literal.address;
}

static IrReg converted_address(Lowering *l, Node *cast)
{
    IrReg address = address_of(l, last_kid(cast));
    if (cast->kind == CXCursor_CXXReinterpretCastExpr)
        return address;
    return convert_address(l, address, type_of(l, last_kid(cast)), type_of(l, cast));
}

static IrReg pointed_member_address(Lowering *l, Node *node)
{
    IrTypeId type = 0;
    IrReg object = object_address(l, node, &type);
    return emit_index(l, object, value_of(l, last_kid(node)), 1, place_of(l, node));
}

IrReg lvalue_address(Lowering *l, Node *node, uint16_t flags)
{
    if (node->bound)
        return node->bound;
    if (is_wrapper(node) || is_explicit_cast(node))
        return converted_address(l, node);
    if (is_update(node))
        return lower_update(l, node, WANT_ADDRESS);
    switch (node->kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
        return name_address(l, node);
    case CXCursor_ArraySubscriptExpr:
        return element_address(l, node);
    case CXCursor_StringLiteral:
        return string_address(l, node);
    case CXCursor_CXXTypeidExpr:
        return type_info_address(l, node);
    case CXCursor_CompoundLiteralExpr:
        return literal_address(l, node);
    case CXCursor_CallExpr:
        return lower_call(l, node, (Goal){.want = WANT_ADDRESS, .flags = flags});
    case CXCursor_UnaryOperator:
        return value_of(l, node->kids);
    case CXCursor_BinaryOperator:
        return pointed_member_address(l, node);
    default:
        return emit_unknown(l, pointer_to(l, 0));
    }
}

// The source of the pointer through which an lvalue is reached, if there is one.
static IrString pointer_text(Lowering *l, Node *node)
{
    node = without_wrappers(node);
    Node *base = node->kind == CXCursor_MemberRefExpr ? object_of(l, node) : NULL;
    if (node->kind == CXCursor_ArraySubscriptExpr || unary_operator(node) == CXUnaryOperator_Deref)
        base = node->kids;
    if (!base || node->bound || !node->count)
        return 0;
    base = without_casts(base);
    return is_object(l, type_of(l, base)) ? pointer_text(l, base) : text_of(l, base);
}

// The type of the memory behind an lvalue; 0 for a bit-field that has none of its own.
static IrTypeId stored_type(Lowering *l, Node *node)
{
    Node *member = without_wrappers(node);
    if (member->kind != CXCursor_MemberRefExpr || !clang_Cursor_isBitField(referenced(member)))
        return type_of(l, node) ? type_of(l, node) : l->other_type;
    const Part *part = find_field(l, referenced(member));
    return part && !part->is_bitfield ? part->type : 0;
}

static IrInstr access(Lowering *l, IrOp op, Node *node, IrReg address)
{
    CXType type = canonical_type(node->cursor);
    bool is_volatile = clang_isVolatileQualifiedType(type) || type.kind == CXType_Atomic;
    return (IrInstr){.op = op,
                     .a = address,
                     .type = stored_type(l, node),
                     .text = pointer_text(l, node),
                     .flags = is_volatile ? IR_VOLATILE : 0};
}

IrReg load_lvalue(Lowering *l, Node *node, IrReg address, uint16_t flags)
{
    if (!stored_type(l, node))
        return emit_unknown(l, type_of(l, node));
    IrInstr load = access(l, IR_LOAD, node, address);
    load.flags |= flags;
    load.place = place_of(l, node);
    return emit_value(l, load);
}

void store_lvalue(Lowering *l, Node *node, IrReg address, IrReg value, IrPlaceId place)
{
    if (!stored_type(l, node))
        return;
    IrInstr store = access(l, IR_STORE, node, address);
    store.b = value;
    store.place = place;
    emit(l, store);
}
