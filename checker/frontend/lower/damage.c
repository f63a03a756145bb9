#include "frontend/lower/damage.h"

#include "frontend/lower/problems.h"
#include "frontend/lower/symbols.h"
#include "project/prescan.h"
#include "support/scan.h"

#include <string.h>

enum { MOST_CALLS_DEEP = 2 };

static bool is_damaged_type(CXType type)
{
    for (;;) {
        CXCursor declaration = clang_getTypeDeclaration(type);
        if (clang_isInvalidDeclaration(declaration))
            return true;
        if (declaration.kind == CXCursor_TypedefDecl || declaration.kind == CXCursor_TypeAliasDecl)
            type = clang_getTypedefDeclUnderlyingType(declaration);
        else if (clang_getArrayElementType(type).kind != CXType_Invalid)
            type = clang_getArrayElementType(type);
        else
            return false;
    }
}

static enum CXChildVisitResult find_damage(CXCursor cursor, CXCursor parent, CXClientData found)
{
    (void)parent;
    *(bool *)found = is_damaged_type(clang_getCursorType(cursor)) ||
                     clang_isInvalidDeclaration(clang_getCursorReferenced(cursor));
    return *(bool *)found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

bool rests_on_error(Lowering *l, Node *constant)
{
    bool found = false;
    if (!l->has_errors)
        return false;
    if (constant->kind == CXCursor_DeclRefExpr &&
        referenced(constant).kind == CXCursor_EnumConstantDecl)
        return first_error_in(l, clang_getCursorSemanticParent(referenced(constant)));
    clang_visitChildren(constant->cursor, find_damage, &found);
    return found;
}

// A CUdeviceptr is an integer. Narrower ones are left alone, since they are mostly statuses.
static bool may_hold_resource(const Lowering *l, IrTypeId type)
{
    IrType held = type_at(l, without_reference(l, type));
    return held.kind == IR_TYPE_POINTER || held.kind == IR_TYPE_RECORD ||
           held.kind == IR_TYPE_ARRAY ||
           (held.kind == IR_TYPE_INTEGER && held.size == sizeof(void *));
}

static bool is_plain_path(Node *node)
{
    node = without_wrappers(node);
    if (node->kind == CXCursor_MemberRefExpr)
        return !node->count || is_plain_path(node->kids);
    if (node->kind == CXCursor_ArraySubscriptExpr)
        return is_plain_path(node->kids) && is_plain_path(last_kid(node));
    return node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_CXXThisExpr ||
           node->kind == CXCursor_IntegerLiteral;
}

// In C only a macro could, and the toolkit's libraries are written in C.
static bool may_assign(const Lowering *l, const char *name)
{
    bool is_macro = name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] == '\0';
    return is_macro || (is_cxx(l) && !name_is_toolkit_function(name));
}

void pass_assignable(Lowering *l, Arguments *arguments, IrSymbolId function, Callee callee)
{
    if (!may_assign(l, ir_string(l->unit, symbol_at(l, function)->name)))
        return;
    for (Node *argument = callee.arguments; argument < callee.arguments + callee.argument_count;
         argument++) {
        Node *inner = is_present(argument->cursor) ? without_wrappers(argument) : NULL;
        if (inner && is_plain_path(inner) && is_lvalue(l, inner) &&
            !is_object(l, type_of(l, inner)) && may_hold_resource(l, type_of(l, inner)) &&
            !clang_isConstQualifiedType(canonical_type(inner->cursor)))
            add_argument(l, arguments, inner, reference_to(l, type_of(l, inner), 0));
    }
}

static bool names_field(Lowering *l, const char *text, size_t size)
{
    const Record *record = record_of(l, l->body->this_class);
    if (record)
        VEC_EACH(part, record->parts)
            if (part->name && may_hold_resource(l, part->type) &&
                has_word(text, size, ir_string(l->unit, part->name)))
                return true;
    return record && has_word(text, size, "this");
}

void havoc_named_in(Lowering *l, const char *text, size_t size, IrPlaceId place)
{
    Arguments arguments = {0};
    uint32_t first = l->body->function.slots.first;
    for (uint32_t slot = 0; first + slot < l->unit->slots.count; slot++) {
        IrSlot declared = l->unit->slots.items[first + slot];
        const char *name = ir_string(l->unit, declared.name);
        bool is_this = slot == 0 && strcmp(name, "this") == 0;
        if (is_this ? !names_field(l, text, size)
                    : !*name || !may_hold_resource(l, declared.type) || !has_word(text, size, name))
            continue;
        IrReg address =
            is_this ? emit_load(l, slot_address(l, 0), declared.type, 0) : local_address(l, slot);
        IrTypeId type =
            is_this ? declared.type : reference_to(l, without_reference(l, declared.type), 0);
        VEC_PUSH(arguments, (IrArg){address, type, declared.name});
    }
    if (arguments.count)
        emit_call(l,
                  (IrInstr){.op = IR_CALL,
                            .place = place,
                            .number = made_up_function(l, "__unknown", IR_SYMBOL_UNDECLARED)},
                  &arguments);
}

// One that is given a CUDA call or its status is a check, which returns unless that failed.
static bool is_given_status(Lowering *l, Node *call)
{
    for (uint32_t i = 1; i < call->count; i++)
        if (is_cuda_enum(l, type_of(l, without_wrappers(&call->kids[i]))))
            return true;
    size_t size = 0;
    const char *text = written_text(l, call->cursor, &size);
    return text && mentions_cuda(text, size);
}

static bool may_end(Lowering *l, Node *statement, int depth)
{
    while (statement->count &&
           (statement->kind == CXCursor_CompoundStmt || statement->kind == CXCursor_DoStmt))
        statement = statement->kind == CXCursor_DoStmt ? statement->kids : last_kid(statement);
    if (!clang_isExpression(statement->kind))
        return false;
    if (is_broken(l, statement))
        return statement->count && !is_given_status(l, statement);
    Node *call = without_casts(statement);
    CXCursor callee = call->kind == CXCursor_CallExpr ? referenced(call) : clang_getNullCursor();
    if (!is_function_kind(callee.kind) || origin_of(l, callee))
        return false;
    CXCursor definition = clang_getCursorDefinition(callee);
    if (!is_present(definition))
        return symbol_at(l, symbol_of(l, callee))->flags & IR_SYMBOL_UNDECLARED &&
               !is_given_status(l, call);
    Node *body = depth < MOST_CALLS_DEEP ? body_of(tree_within(l, definition, call)) : NULL;
    return body && may_end(l, body, depth + 1);
}

void havoc_if_it_may_end(Lowering *l, Node *arm, Node *choice)
{
    size_t size = 0;
    const char *text = l->has_errors && choice ? written_text(l, choice->cursor, &size) : NULL;
    if (text && may_end(l, arm, 0))
        havoc_named_in(l, text, size, place_of(l, arm));
}
