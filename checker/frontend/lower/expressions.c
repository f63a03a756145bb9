// Every expression starts here, and is sorted: forms that pass the goal on to an operand, lvalues,
// objects under construction, and scalars.
#include "frontend/lower/code.h"
#include "frontend/lower/constants.h"
#include "frontend/lower/files.h"
#include "frontend/lower/symbols.h"
#include "support/scan.h"

#include <string.h>

IrReg value_of(Lowering *l, Node *node)
{
    IrReg value = evaluate(l, node, (Goal){.want = WANT_VALUE});
    return value ? value : emit_unknown(l, type_of(l, node));
}

IrReg address_of(Lowering *l, Node *node)
{
    IrReg address = evaluate(l, node, (Goal){.want = WANT_ADDRESS});
    return address ? address : emit_unknown(l, pointer_to(l, type_of(l, node)));
}

void discard(Lowering *l, Node *node)
{
    evaluate(l, node, (Goal){.want = WANT_NOTHING, .flags = IR_DROPPED});
}

void extend_lifetime(Node *node, uint16_t depth)
{
    node->lifetime = depth;
    if (node->count &&
        (is_wrapper(node) || is_explicit_cast(node) || binary_operator(node) == CX_BO_Comma))
        extend_lifetime(last_kid(node), depth);
    else if (node->count && node->kind == CXCursor_MemberRefExpr &&
             canonical_type(node->kids[0].cursor).kind == CXType_Record)
        extend_lifetime(node->kids, depth);
}

IrReg new_temporary(Lowering *l, Node *node, IrTypeId type)
{
    bool in_initializer = !(symbol_at(l, l->body->function.symbol)->flags & IR_SYMBOL_FUNCTION);
    if (node->lifetime == STATIC_LIFETIME || (in_initializer && !is_cxx(l)))
        return emit_symbol(l, made_up_variable(l, type));
    return declare_slot(l, add_slot(l, 0, type, place_of(l, node)));
}

void keep_temporary(Lowering *l, Node *node, Destination temporary)
{
    if (node->lifetime != STATIC_LIFETIME)
        defer_destruction(l, temporary.address, temporary.type,
                          node->lifetime ? node->lifetime : scope_depth(l), temporary.place);
}

static IrReg materialize(Lowering *l, Node *node)
{
    IrTypeId type = type_of(l, node);
    if (is_object(l, type)) {
        Destination temporary = {new_temporary(l, node, type), type, place_of(l, node)};
        evaluate(l, node, (Goal){.want = WANT_OBJECT, .target = temporary});
        keep_temporary(l, node, temporary);
        return temporary.address;
    }
    IrReg value = value_of(l, node);
    IrReg address = new_temporary(l, node, type);
    emit_store(l, address, value, type, place_of(l, node));
    return address;
}

static IrReg use_lvalue(Lowering *l, Node *node, Goal goal)
{
    IrTypeId type = type_of(l, node);
    IrReg address = lvalue_address(l, node, goal.flags);
    bool is_scalar = !is_object(l, type) && type != l->function_type;
    bool is_name = node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr;
    if (goal.want == WANT_OBJECT)
        copy_construct(l, goal.target, address, false);
    else if (is_scalar && (goal.want == WANT_VALUE || (is_name && goal.flags & IR_VOIDED)))
        return load_lvalue(l, node, address, goal.flags & IR_VOIDED);
    return address;
}

static IrReg statement_expression(Lowering *l, Node *block, Goal goal)
{
    unsigned outside = open_scope(l);
    bool has_result = block->count && clang_isExpression(last_kid(block)->kind);
    lower_statements(l, block, block->count - has_result);
    IrReg result = has_result ? evaluate(l, last_kid(block), goal) : 0;
    close_block(l, outside, block);
    return result;
}

// libclang does not show which association _Generic chose; its type usually tells.
static Node *chosen_association(Lowering *l, Node *node)
{
    Node *chosen = NULL;
    for (uint32_t i = 1; i < node->count; i++) {
        if (type_of(l, &node->kids[i]) != type_of(l, node) ||
            !clang_equalTypes(canonical_type(node->kids[i].cursor), canonical_type(node->cursor)))
            continue;
        if (chosen)
            return NULL;
        chosen = &node->kids[i];
    }
    return chosen;
}

static bool is_builtin(Lowering *l, const Node *node, const char *name)
{
    return node->kind == CXCursor_UnexposedExpr && after_word(spelled_text(l, node->cursor), name);
}

// The operand that has the same value, address and effects, if there is one.
static Node *equivalent_operand(Lowering *l, Node *node)
{
    int64_t choice = 0;
    // A cast to void is not: it says that the value is dropped on purpose.
    if (is_wrapper(node) || (is_explicit_cast(node) && type_of(l, node)))
        return type_of(l, last_kid(node)) == type_of(l, node) ? last_kid(node) : NULL;
    if (node->kind == CXCursor_GenericSelectionExpr)
        return chosen_association(l, node);
    if (node->count == 3 && is_builtin(l, node, "__builtin_choose_expr") &&
        evaluate_integer(node->kids[0].cursor, &choice))
        return &node->kids[choice ? 1 : 2];
    bool is_braced = node->kind == CXCursor_InitListExpr && node->count == 1;
    return is_braced && type_of(l, node) && type_of(l, node->kids) == type_of(l, node) ? node->kids
                                                                                       : NULL;
}

// `const int flags = cudaHostAllocMapped` shows its names wherever the variable itself is not at
// hand.
static Node *named_constant(Lowering *l, Node *node)
{
    if (node->kind != CXCursor_DeclRefExpr && node->kind != CXCursor_MemberRefExpr)
        return NULL;
    CXCursor variable = referenced(node);
    if (variable.kind != CXCursor_VarDecl || is_in_scope(l, variable) || !is_constant(l, node))
        return NULL;
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
    return is_present(initializer) ? tree_within(l, initializer, node) : NULL;
}

static IrReg evaluate_leaf(Lowering *l, Node *node, Goal goal)
{
    if (is_update(node) && goal.want != WANT_OBJECT)
        return lower_update(l, node, goal.want);
    Node *constant = goal.want == WANT_VALUE ? named_constant(l, node) : NULL;
    if (constant)
        return value_of(l, constant);
    if (is_lvalue(l, node))
        return use_lvalue(l, node, goal);
    if (goal.want != WANT_OBJECT)
        return scalar_value(l, node, goal.flags);
    construct(l, goal.target, node);
    return 0;
}

static IrReg evaluate_form(Lowering *l, Node *node, Goal goal)
{
    Node *operand = equivalent_operand(l, node);
    if (operand)
        return evaluate(l, operand, goal);
    if (binary_operator(node) == CX_BO_Comma) {
        discard(l, node->kids);
        return evaluate(l, last_kid(node), goal);
    }
    if (is_explicit_cast(node) && !type_of(l, node)) {
        evaluate(l, last_kid(node), (Goal){.want = WANT_NOTHING, .flags = IR_VOIDED});
        return 0;
    }
    if ((node->kind == CXCursor_ConditionalOperator && node->count == 3) ||
        is_short_conditional(node))
        return lower_conditional(l, node, goal);
    if (is_logical(node))
        return lower_logical(l, node, goal);
    if (node->kind == CXCursor_StmtExpr && node->count)
        return statement_expression(l, node->kids, goal);
    return evaluate_leaf(l, node, goal);
}

static bool needs_temporary(Lowering *l, Node *node, Want want)
{
    bool needs_memory =
        want == WANT_ADDRESS || (want != WANT_OBJECT && is_object(l, type_of(l, node)));
    return needs_memory && !is_lvalue(l, node);
}

// The C library's `assert`, however many of the project's macros and casts stand around it.
static bool is_assertion(Lowering *l, Node *node)
{
    return node->kind == CXCursor_ParenExpr && !type_of(l, node) &&
           strcmp(ir_string(l->unit, system_macro_at(l, start_of(node->cursor))), "assert") == 0;
}

static IrReg evaluate_assertion(Lowering *l, Node *node, Goal goal)
{
    l->body->flags |= IR_IN_ASSERT;
    evaluate(l, node, goal);
    l->body->flags &= (uint16_t)~IR_IN_ASSERT;
    return 0;
}

IrReg evaluate(Lowering *l, Node *node, Goal goal)
{
    int64_t number = 0;
    if (!(l->body->flags & IR_IN_ASSERT) && is_assertion(l, node))
        return evaluate_assertion(l, node, goal);
    if (node->kind == NODE_TOO_DEEP) {
        emit_gap(l, place_of_name(l, node->cursor), "the code is nested too deeply");
        return 0;
    }
    if (node->kind == CXCursor_CXXThrowExpr) {
        lower_throw(l, node);
        return 0;
    }
    if (node->bound)
        return use_lvalue(l, node, goal);
    if (goal.want == WANT_NOTHING && is_constant(l, node))
        return 0;
    if (goal.want == WANT_VALUE && fold(l, node, &number))
        return emit_value(l, (IrInstr){.op = IR_CONST,
                                       .number = number,
                                       .type = type_of(l, node),
                                       .text = node->name,
                                       .place = node->name ? place_of(l, node) : 0});
    if (needs_temporary(l, node, goal.want))
        return materialize(l, node);
    return is_broken(l, node) ? lower_broken(l, node, goal) : evaluate_form(l, node, goal);
}
