// Expressions that branch: &&, || and ?:.
#include "frontend/lower/code.h"
#include "frontend/lower/constants.h"
#include "support/strings.h"

bool is_logical(const Node *node)
{
    return binary_operator(node) == CX_BO_LAnd || binary_operator(node) == CX_BO_LOr;
}

static bool is_hint(Lowering *l, const Node *node)
{
    return node->kind == CXCursor_CallExpr && node->count > 1 &&
           string_after(spelling_of(l, node->cursor), "__builtin_expect");
}

// The &&, || or ! inside any conversions, or null.
static Node *logic_within(Lowering *l, Node *node)
{
    node = without_casts(node);
    if (is_hint(l, node))
        return logic_within(l, &node->kids[1]);
    return is_logical(node) || unary_operator(node) == CXUnaryOperator_LNot ? node : NULL;
}

static void jump_on_value(Lowering *l, IrReg value, bool truth, Label label, IrPlaceId place)
{
    Label on_zero = truth ? new_label(l) : label;
    jump_if_zero(l, value, on_zero, place);
    if (truth) {
        emit_jump(l, label);
        put_label(l, on_zero);
    }
}

static void jump_on_logical(Lowering *l, Node *node, bool truth, Label label)
{
    bool deciding = binary_operator(node) == CX_BO_LOr; // the left value that skips the right
    Label decided = truth == deciding ? label : new_label(l);
    jump_when(l, node->kids, deciding, decided);
    jump_when(l, last_kid(node), truth, label);
    if (decided != label)
        put_label(l, decided);
}

void jump_when(Lowering *l, Node *condition, bool truth, Label label)
{
    int64_t value = 0;
    Node *logic = is_constant(l, condition) ? NULL : logic_within(l, condition);
    if (fold(l, condition, &value)) {
        if ((value != 0) == truth)
            emit_jump(l, label);
    } else if (logic && is_logical(logic)) {
        jump_on_logical(l, logic, truth, label);
    } else if (logic && logic_within(l, logic->kids)) {
        jump_when(l, logic->kids, !truth, label);
    } else {
        jump_on_value(l, value_of(l, condition), truth, label, place_of(l, condition));
    }
}

static IrReg join_constants(Lowering *l, Node *node)
{
    IrReg a = value_of(l, node->kids);
    IrReg b = value_of(l, last_kid(node));
    return emit_binary(l, binary_operator(node) == CX_BO_LOr ? IR_EITHER : IR_BOTH, a, b,
                       type_of(l, node->kids), place_of(l, node));
}

IrReg lower_logical(Lowering *l, Node *node, Goal goal)
{
    if (is_constant(l, node))
        return join_constants(l, node);
    Label done = new_label(l);
    IrReg result = 0;
    if (goal.want == WANT_NOTHING) {
        jump_when(l, node->kids, binary_operator(node) == CX_BO_LOr, done);
        evaluate(l, last_kid(node), goal);
    } else {
        result = emit_const(l, 0, type_of(l, node));
        jump_when(l, node, false, done);
        emit(l, (IrInstr){.op = IR_CONST, .dst = result, .number = 1, .type = type_of(l, node)});
    }
    put_label(l, done);
    return result;
}

// Its kids are the operand, the operand as a condition, the operand as a result, and the other.
bool is_short_conditional(const Node *node)
{
    return node->kind == CXCursor_UnexposedExpr && node->count == 4 &&
           same_expression(without_wrappers(&node->kids[0])->cursor,
                           without_wrappers(&node->kids[2])->cursor);
}

static IrReg lower_short_conditional(Lowering *l, Node *node, Goal goal)
{
    if (goal.want == WANT_OBJECT) {
        emit_gap(l, place_of(l, node), "?: without a middle operand is not understood for classes");
        return 0;
    }
    IrReg result = new_register(l);
    Label done = new_label(l);
    emit_move(l, result, value_of(l, node->kids));
    jump_on_value(l, result, true, done, place_of(l, node->kids));
    emit_move(l, result, evaluate(l, last_kid(node), goal));
    put_label(l, done);
    return result;
}

static void lower_arm(Lowering *l, Node *arm, Goal goal, IrReg result)
{
    unsigned first_free = l->body->next_register;
    if (goal.want == WANT_VALUE && type_of(l, arm))
        emit_move(l, result, value_of(l, arm));
    else
        emit_move(l, result, evaluate(l, arm, goal));
    l->body->next_register = first_free;
}

IrReg lower_conditional(Lowering *l, Node *node, Goal goal)
{
    if (node->kind != CXCursor_ConditionalOperator)
        return lower_short_conditional(l, node, goal);
    IrReg result = goal.want == WANT_VALUE || goal.want == WANT_ADDRESS ? new_register(l) : 0;
    Label otherwise = new_label(l);
    Label done = new_label(l);
    jump_when(l, node->kids, false, otherwise);
    lower_arm(l, &node->kids[1], goal, result);
    emit_jump(l, done);
    put_label(l, otherwise);
    lower_arm(l, &node->kids[2], goal, result);
    put_label(l, done);
    return result;
}
