// libclang evaluates an expression whatever side effects it has, so the tree is judged first.
#include "frontend/lower/constants.h"

#include "frontend/lower/damage.h"
#include "frontend/lower/files.h"
#include "frontend/lower/types.h"
#include "rules/api.h"
#include "support/strings.h"

// In rising order: an expression is as its worst operand.
typedef enum Constness { UNJUDGED, FOLDS, KEEPS_STRUCTURE, VARIES } Constness;

static Constness judge(Lowering *l, Node *node);

bool evaluate_integer(CXCursor expression, int64_t *value)
{
    CXEvalResult result = clang_Cursor_Evaluate(expression);
    bool is_integer = result && clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        *value = clang_EvalResult_getAsLongLong(result);
    if (result)
        clang_EvalResult_dispose(result);
    return is_integer;
}

static bool is_small_integer(Lowering *l, Node *node)
{
    IrType type = type_at(l, type_of(l, node));
    return type.kind == IR_TYPE_INTEGER && type.size <= 8;
}

static Constness try_evaluating(Lowering *l, Node *node)
{
    int64_t value = 0;
    return is_small_integer(l, node) && evaluate_integer(node->cursor, &value) ? FOLDS : VARIES;
}

static Constness judge_named(Lowering *l, Node *node)
{
    const char *name = ir_string(l->unit, node->name);
    bool is_cuda = api_prefix_library(name) != LIBRARY_NONE;
    return is_cuda || is_cuda_enum(l, type_of(l, node)) ? KEEPS_STRUCTURE : FOLDS;
}

static Constness judge_variable(Lowering *l, Node *node, CXCursor variable)
{
    CXType type = canonical_type(variable);
    if (!clang_isConstQualifiedType(type) || clang_isVolatileQualifiedType(type))
        return VARIES;
    Constness known = (Constness)declaration_get(&l->constants, variable);
    if (known)
        return known;
    *declaration_slot(&l->constants, variable) = VARIES; // in case it mentions itself
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
    known = is_present(initializer) && !origin_of(l, variable)
                ? judge(l, tree_within(l, initializer, node))
                : VARIES;
    if (known == VARIES && (origin_of(l, variable) || !is_present(initializer) ||
                            !rests_on_error(l, tree_within(l, initializer, node))))
        known = try_evaluating(l, node);
    *declaration_slot(&l->constants, variable) = known;
    return known;
}

static Constness judge_name(Lowering *l, Node *node)
{
    CXCursor target = referenced(node);
    if (target.kind == CXCursor_VarDecl)
        return judge_variable(l, node, target);
    if (target.kind != CXCursor_EnumConstantDecl ||
        (node->kind == CXCursor_DeclRefExpr && rests_on_error(l, node)))
        return VARIES;
    if (origin_of(l, target))
        node->name = intern_clang(l, clang_getCursorSpelling(target));
    return judge_named(l, node);
}

static Constness judge_operands(Lowering *l, Node *node, uint32_t first)
{
    Constness worst = FOLDS;
    for (uint32_t i = first; i < node->count && worst != VARIES; i++) {
        Constness constness = judge(l, &node->kids[i]);
        worst = constness > worst ? constness : worst;
    }
    return worst;
}

// Something like `((int)-1)` takes the name of the macro that holds all of it.
static Constness judge_operation(Lowering *l, Node *node, uint32_t first)
{
    Constness constness = judge_operands(l, node, first);
    if (constness == VARIES)
        return VARIES;
    IrTypeId from = type_of(l, last_kid(node));
    IrTypeId to = type_of(l, node);
    if (from != to && (is_cuda_enum(l, from) || is_cuda_enum(l, to)))
        return KEEPS_STRUCTURE;
    IrString name = node->kids[first].name;
    if (name && last_kid(node)->name == name && system_macro_at(l, start_of(node->cursor)) == name)
        node->name = name;
    return constness;
}

static Constness judge_call(Lowering *l, Node *node)
{
    if (!node->count || without_wrappers(node->kids)->kind != CXCursor_DeclRefExpr)
        return VARIES;
    return judge_operands(l, node, 1) == FOLDS ? try_evaluating(l, node) : VARIES;
}

static bool computes_only(const Node *node)
{
    enum CX_BinaryOperatorKind binary = binary_operator(node);
    enum CXUnaryOperatorKind unary = unary_operator(node);
    return (binary >= CX_BO_Mul && binary <= CX_BO_LOr) || is_wrapper(node) ||
           (unary >= CXUnaryOperator_Plus && unary <= CXUnaryOperator_LNot) ||
           (node->kind == CXCursor_ConditionalOperator && node->count == 3);
}

static Constness judge_node(Lowering *l, Node *node)
{
    if (is_explicit_cast(node))
        return judge_operation(l, node, node->count - 1);
    if (computes_only(node))
        return judge_operation(l, node, 0);
    switch (node->kind) {
    case CXCursor_IntegerLiteral:
        node->name = system_macro_at(l, clang_getCursorLocation(node->cursor));
        return judge_named(l, node);
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
        return FOLDS;
    case CXCursor_DeclRefExpr:
        return judge_name(l, node);
    case CXCursor_MemberRefExpr:
        return referenced(node).kind == CXCursor_FieldDecl ? VARIES : judge_name(l, node);
    case CXCursor_CallExpr:
        return judge_call(l, node);
    case CXCursor_UnexposedExpr: // offsetof and type traits
        return node->count && node->kids[0].kind != CXCursor_MemberRef ? VARIES
                                                                       : try_evaluating(l, node);
    case CXCursor_UnaryExpr: // sizeof, alignof, noexcept
        return rests_on_error(l, node) ? VARIES : try_evaluating(l, node);
    case CXCursor_SizeOfPackExpr:
    case CXCursor_ConceptSpecializationExpr:
    case CXCursor_RequiresExpr:
        return try_evaluating(l, node);
    default:
        return VARIES;
    }
}

static Constness judge(Lowering *l, Node *node)
{
    if (!node->constness)
        node->constness = judge_node(l, node);
    return node->constness;
}

bool is_constant(Lowering *l, Node *node)
{
    return judge(l, node) != VARIES;
}

bool fold(Lowering *l, Node *node, int64_t *value)
{
    Constness constness = judge(l, node);
    bool is_enumerator = constness == KEEPS_STRUCTURE && !is_wrapper(node) &&
                         referenced(node).kind == CXCursor_EnumConstantDecl;
    return (constness == FOLDS || node->name || is_enumerator) && is_small_integer(l, node) &&
           evaluate_integer(node->cursor, value);
}
