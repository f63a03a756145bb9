// new and delete. Only their text says which of their optional parts are there.
#include "frontend/lower/code.h"
#include "frontend/lower/constants.h"
#include "frontend/lower/files.h"
#include "frontend/lower/scan.h"

typedef struct New {
    Node *placement, *length, *initializer; // each may be null
} New;

static const char *after_keyword(Lowering *l, Node *node, const char *keyword)
{
    const char *text = spelled_text(l, node->cursor);
    return after_word(*text == ':' ? after_character(after_character(text, ':'), ':') : text,
                      keyword);
}

static const char *after_type(const char *text)
{
    int angles = 0;
    while (*text && (angles > 0 || word_length(text) || *text == '<' || *text == '*' ||
                     (text[0] == ':' && text[1] == ':'))) {
        angles += (*text == '<') - (*text == '>');
        bool has_operand = after_word(text, "decltype");
        text = next_item(text[0] == ':' ? text + 1 : text);
        text = has_operand ? next_item(text) : text;
    }
    return text;
}

static New parts_of(Lowering *l, Node *node)
{
    New parts = {0};
    const char *text = after_keyword(l, node, "new");
    text = text ? text : "";
    uint32_t count = node->count;
    if (*text == '(' && count && type_is(l, type_of(l, node->kids), IR_TYPE_POINTER))
        parts.placement = node->kids;
    text = after_type(*text == '(' ? next_item(text) : text);
    bool is_array = *text == '[';
    while (*text == '[')
        text = next_item(text);
    bool constructs = count && referenced(last_kid(node)).kind == CXCursor_Constructor;
    if (count && (constructs || *text == '(' || *text == '{'))
        parts.initializer = &node->kids[--count];
    if (count && is_array)
        parts.length = &node->kids[count - 1];
    return parts;
}

static void construct_each(Lowering *l, Destination first, IrReg length, Node *node)
{
    IrReg counter = new_temporary(l, node, l->size_type);
    emit_store(l, counter, emit_const(l, 0, l->size_type), l->size_type, first.place);
    Label top = new_label(l);
    Label done = new_label(l);
    put_label(l, top);
    IrReg index = emit_load(l, counter, l->size_type, first.place);
    jump_if_zero(l, emit_binary(l, IR_LT, index, length, l->size_type, first.place), done,
                 first.place);
    first.address = emit_index(l, first.address, index, type_at(l, first.type).size, first.place);
    default_construct(l, first, node);
    IrReg next =
        emit_binary(l, IR_ADD, index, emit_const(l, 1, l->size_type), l->size_type, first.place);
    emit_store(l, counter, next, l->size_type, first.place);
    emit_jump(l, top);
    put_label(l, done);
}

static void initialize_elements(Lowering *l, Destination first, IrReg length, New parts)
{
    int64_t known = 0;
    bool is_known = fold(l, parts.length, &known);
    Destination array = {first.address, array_of(l, first.type, known), first.place};
    if (is_known || is_plain_data(l, first.type) ||
        parts.initializer->kind == CXCursor_InitListExpr)
        initialize(l, array, parts.initializer);
    else
        construct_each(l, first, length, parts.initializer);
}

IrReg lower_new(Lowering *l, Node *node)
{
    New parts = parts_of(l, node);
    Destination object = {.type = type_at(l, type_of(l, node)).element, .place = place_of(l, node)};
    IrReg length = parts.length ? value_of(l, parts.length) : 0;
    if (parts.placement)
        object.address = value_of(l, parts.placement);
    else
        object.address = emit_value(l, (IrInstr){.op = IR_NEW,
                                                 .a = length,
                                                 .type = object.type,
                                                 .flags = length ? IR_ARRAY : 0,
                                                 .place = object.place,
                                                 .text = text_of(l, node)});
    if (parts.initializer && parts.length)
        initialize_elements(l, object, length, parts);
    else if (parts.initializer)
        initialize(l, object, parts.initializer);
    return object.address;
}

void lower_delete(Lowering *l, Node *node)
{
    if (!node->count)
        return;
    Node *pointer = last_kid(node);
    bool is_array = after_character(after_keyword(l, node, "delete"), '[');
    IrReg address = value_of(l, pointer);
    emit(l, (IrInstr){.op = IR_DELETE,
                      .a = address,
                      .flags = is_array ? IR_ARRAY : 0,
                      .type = type_at(l, type_of(l, pointer)).element,
                      .text = text_of(l, without_casts(pointer)),
                      .place = place_of(l, node)});
}
