// new and delete. Only their text says which of their optional parts are there.
#include "frontend/lower/code.h"
#include "frontend/lower/constants.h"
#include "frontend/lower/files.h"
#include "support/scan.h"

#include <string.h>

typedef struct New {
    uint32_t placement_count;   // the first kids
    Node *length, *initializer; // each may be null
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
    const char *after_group = *text == '(' ? next_item(text) : text;
    if (word_length(after_group) || *after_group == ':') // else the type itself is in parentheses
        for (const char *at = after_character(text, '('); at && parts.placement_count < count;
             at = after_character(end_of_part(at, ','), ','))
            parts.placement_count++;
    text = after_type(after_group);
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

// Which operator a placement of the user's own calls is not shown, so its memory is unknown.
static IrReg allocate(Lowering *l, Node *node, New parts, IrReg length)
{
    IrTypeId pointer = type_of(l, node);
    bool is_nothrow = parts.placement_count == 1 &&
                      strcmp(type_name(l, type_of(l, node->kids)), "std::nothrow_t") == 0;
    if (parts.placement_count == 1 && type_of(l, node->kids) == pointer_to(l, 0))
        return value_of(l, node->kids);
    if (parts.placement_count && !is_nothrow) {
        Node placement = *node;
        placement.count = parts.placement_count;
        return call_unmodelled(l, &placement, "__placement_new");
    }
    return emit_value(l, (IrInstr){.op = IR_NEW,
                                   .a = length,
                                   .type = type_at(l, pointer).element,
                                   .flags = length ? IR_ARRAY : 0,
                                   .place = place_of(l, node),
                                   .text = text_of(l, node)});
}

IrReg lower_new(Lowering *l, Node *node)
{
    New parts = parts_of(l, node);
    Destination object = {.type = type_at(l, type_of(l, node)).element, .place = place_of(l, node)};
    IrReg length = parts.length ? value_of(l, parts.length) : 0;
    object.address = allocate(l, node, parts, length);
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
