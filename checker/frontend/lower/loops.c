// Loops. Each has one backward jump, which `continue` reaches by jumping forward.
#include "frontend/lower/code.h"
#include "frontend/lower/constants.h"
#include "frontend/lower/files.h"
#include "frontend/lower/symbols.h"
#include "support/scan.h"

#include <string.h>

typedef struct Loop {
    Node *node;
    Label top, exit;
    bool shared;
} Loop;

typedef struct Header {
    Node *start, *variable, *condition, *step; // each may be null
} Header;

static void lower_body(Lowering *l, Loop loop, Node *body, unsigned outside)
{
    Exit on_break = l->body->on_break;
    Exit on_continue = l->body->on_continue;
    l->body->on_break = (Exit){loop.exit, outside};
    l->body->on_continue = (Exit){new_label(l), scope_depth(l)};
    lower_scoped(l, body);
    put_label(l, l->body->on_continue.label);
    l->body->on_break = on_break;
    l->body->on_continue = on_continue;
}

static void close_loop(Lowering *l, Loop loop, bool must_leave)
{
    emit(l, (IrInstr){.op = IR_JUMP,
                      .number = loop.top,
                      .place = place_of_token(l, start_of(loop.node->cursor))});
    put_label(l, loop.exit);
    if (must_leave)
        emit_leave(l, scope_depth(l), place_of_last_character(l, loop.node->cursor));
}

static Label begin_share(Lowering *l, Loop loop)
{
    return loop.shared ? skip_unless_shared(l, false, place_of(l, loop.node)) : new_label(l);
}

// libclang leaves out the parts that are not there, so the text must say which those are.
static Header header_of(Lowering *l, Node *loop)
{
    Header header = {0};
    Node *next = loop->kids;
    Node *end = last_kid(loop);
    const char *text = after_character(after_word(spelled_text(l, loop->cursor), "for"), '(');
    bool has_start = loop->kind == CXCursor_ForStmt && (!text || *text != ';');
    text = after_character(end_of_part(text, ';'), ';');
    if (next < end && has_start)
        header.start = next++;
    if (next < end && next->kind == CXCursor_VarDecl)
        header.variable = next++;
    if (next < end && (!text || *text != ';'))
        header.condition = next++;
    header.step = next < end ? next : NULL;
    return header;
}

static void lower_for(Lowering *l, Loop loop)
{
    Header header = header_of(l, loop.node);
    if (header.start)
        lower_statement(l, header.start);
    put_label(l, loop.top);
    unsigned outside = open_scope(l);
    if (header.variable)
        lower_statement(l, header.variable);
    bool must_leave = header.condition && lower_condition(l, header.condition, loop.exit);
    Label skipped = begin_share(l, loop);
    lower_body(l, loop, last_kid(loop.node), outside);
    put_label(l, skipped);
    if (header.step)
        lower_statement(l, header.step);
    must_leave |= has_deferred_below(l, outside);
    close_block(l, outside, loop.node);
    close_loop(l, loop, must_leave);
}

static void lower_do(Lowering *l, Loop loop)
{
    Node *condition = last_kid(loop.node);
    int64_t value = 1;
    put_label(l, loop.top);
    lower_body(l, loop, loop.node->kids, scope_depth(l));
    if (fold(l, condition, &value) && !value)
        put_label(l, loop.exit);
    else
        close_loop(l, loop, lower_condition(l, condition, loop.exit));
}

static bool is_hidden_iterator(Lowering *l, Node *node)
{
    node = without_wrappers(node);
    return node->kind == CXCursor_DeclRefExpr &&
           strncmp(spelling_of(l, node->cursor), "__begin", 7) == 0;
}

// The `*__begin` in a range-for's variable, or null.
static Node *find_element(Lowering *l, Node *node)
{
    bool may_be = unary_operator(node) == CXUnaryOperator_Deref || node->is_operator;
    if (may_be && is_hidden_iterator(l, last_kid(node)))
        return node;
    Node *found = NULL;
    for (uint32_t i = 0; i < node->count && !found; i++)
        found = find_element(l, &node->kids[i]);
    return found;
}

// A class of the user's may give pointers, or a vector's iterators, which hold only a pointer.
static CXCursor pointer_method(Lowering *l, IrTypeId type, const char *name)
{
    VEC_EACH(method, record_of(l, type)->methods) {
        if (strcmp(spelling_of(l, *method), name) != 0 || clang_Cursor_getNumArguments(*method))
            continue;
        IrTypeId result = type_id(l, clang_getResultType(canonical_type(*method)));
        if (type_is(l, result, IR_TYPE_POINTER) ||
            strstr(type_name(l, result), "__normal_iterator"))
            return *method;
    }
    return clang_getNullCursor();
}

static IrReg range_bound(Lowering *l, Node *range, IrReg address, IrTypeId pointer,
                         const char *name)
{
    IrTypeId type = type_of(l, range);
    if (type_is(l, type, IR_TYPE_ARRAY))
        return emit_offset(l, address, *name == 'b' ? 0 : type_at(l, type).size, 0);
    CXCursor method = record_of(l, type) ? pointer_method(l, type, name) : clang_getNullCursor();
    IrInstr call = {
        .op = IR_CALL, .type = pointer, .place = place_of(l, range), .text = text_of(l, range)};
    Arguments arguments = {0};
    VEC_PUSH(arguments,
             (IrArg){address, is_present(method) ? pointer_to(l, type) : reference_to(l, type, 0),
                     call.text});
    if (!is_present(method)) {
        call.number = made_up_function(l, arena_format(&l->nodes, "std::__range_%s", name),
                                       IR_SYMBOL_STANDARD);
        return emit_call(l, call, &arguments);
    }
    call.number = symbol_of(l, method);
    call.type = symbol_at(l, (IrSymbolId)call.number)->type;
    call.b = is_object(l, call.type) ? new_temporary(l, range, call.type) : 0;
    IrReg result = emit_call(l, call, &arguments);
    return result ? result : emit_load(l, call.b, pointer, call.place);
}

// Returns the slot of the moving pointer; the next slot holds the end.
static uint32_t begin_range(Lowering *l, Node *range, IrTypeId pointer)
{
    unsigned first_free = l->body->next_register;
    IrPlaceId place = place_of(l, range);
    uint32_t cursor = add_slot(l, 0, pointer, place);
    uint32_t end = add_slot(l, 0, pointer, place);
    extend_lifetime(range, (uint16_t)scope_depth(l));
    unsigned outside = open_scope(l);
    IrReg address = address_of(l, range);
    close_scopes(l, outside, place);
    IrReg bound = range_bound(l, range, address, pointer, "begin");
    emit_store(l, declare_slot(l, cursor), bound, pointer, place);
    bound = range_bound(l, range, address, pointer, "end");
    emit_store(l, declare_slot(l, end), bound, pointer, place);
    l->body->next_register = first_free;
    return cursor;
}

static void lower_range_for(Lowering *l, Loop loop)
{
    Node *range = last_kid(loop.node) - 1;
    Node *variable = range - 1;
    Node *element = find_element(l, variable);
    IrTypeId pointer = pointer_to(l, element ? type_of(l, element) : 0);
    IrPlaceId place = place_of(l, range);
    if (variable > loop.node->kids)
        lower_statement(l, loop.node->kids);
    declare_hidden_variables(l, loop.node);
    uint32_t cursor = begin_range(l, range, pointer);
    unsigned first_free = l->body->next_register;
    put_label(l, loop.top);
    IrReg here = emit_load(l, slot_address(l, cursor), pointer, place);
    IrReg end = emit_load(l, slot_address(l, cursor + 1), pointer, place);
    jump_if_zero(l, emit_binary(l, IR_NE, here, end, pointer, place), loop.exit, place);
    Label skipped = begin_share(l, loop);
    unsigned outside = open_scope(l);
    if (element)
        element->bound = here;
    declare_variable(l, variable);
    l->body->next_register = first_free;
    lower_body(l, loop, last_kid(loop.node), outside);
    close_block(l, outside, loop.node);
    put_label(l, skipped);
    IrReg address = slot_address(l, cursor);
    here = emit_load(l, address, pointer, place);
    here = emit_index(l, here, emit_const(l, 1, l->int_type), element_stride(l, pointer), place);
    emit_store(l, address, here, pointer, place);
    close_loop(l, loop, false);
}

void lower_loop(Lowering *l, Node *node, bool shared)
{
    Loop loop = {.node = node, .shared = shared};
    loop.top = new_label(l);
    loop.exit = new_label(l);
    unsigned outside = open_scope(l);
    if (node->kind == CXCursor_CXXForRangeStmt && node->count >= 3)
        lower_range_for(l, loop);
    else if (node->kind == CXCursor_DoStmt && node->count == 2)
        lower_do(l, loop);
    else if ((node->kind == CXCursor_ForStmt || node->kind == CXCursor_WhileStmt) && node->count)
        lower_for(l, loop);
    else
        emit_gap(l, place_of(l, node), "this loop could not be parsed");
    close_block(l, outside, node);
}
