#include "link/types.h"

enum { MAX_TYPE_DEPTH = 6 };

int64_t size_of(const Type *type)
{
    bool is_address = type_is(type, IR_TYPE_REFERENCE) || type_is(type, IR_TYPE_POINTER);
    // Of a pointer to a member function, only the function is kept.
    bool is_member_pointer = type_is(type, IR_TYPE_OTHER) && type->ir->size == 2 * (int64_t)WORD;
    return is_address || is_member_pointer ? WORD : type->ir->size;
}

bool same_type(const Type *a, const Type *b)
{
    if (a == b)
        return true;
    if (a->ir->kind != b->ir->kind || a->ir->size != b->ir->size)
        return false;
    if (type_is(a, IR_TYPE_RECORD))
        return strcmp(a->key, b->key) == 0;
    return !a->ir->element || same_type(a->element, b->element);
}

bool is_plain(const Type *type)
{
    if (type_is(type, IR_TYPE_ARRAY))
        return is_plain(type->element);
    return !type_is(type, IR_TYPE_RECORD) || type_has(type, IR_TYPE_PLAIN);
}

const IrMember *nth_member(const Type *type, IrMemberKind kind, size_t index)
{
    for (size_t i = 0; i < type->ir->members.count; i++)
        if (type_member(type, i)->kind == kind && index-- == 0)
            return type_member(type, i);
    return NULL;
}

const Type *template_arg(const Type *type, size_t index)
{
    const IrMember *member = nth_member(type, IR_MEMBER_TEMPLATE_ARG, index);
    return member ? member_type(type, member) : void_type(type);
}

const Symbol *special_member(const Type *type, IrMemberKind kind)
{
    const IrMember *member = nth_member(type, kind, 0);
    return member ? type->unit->symbols[member->symbol] : NULL;
}

static bool reaches_cuda_within(const Type *type, int depth)
{
    if (depth == 0)
        return false;
    if (type_is(type, IR_TYPE_ARRAY))
        return reaches_cuda_within(type->element, depth - 1);
    // These hide the type of what they hold.
    if (type_named(type, "std::shared_ptr") || type_named(type, "std::unique_ptr") ||
        type_named(type, "thrust::device_vector"))
        return true;
    for (size_t i = 0; i < type->ir->members.count; i++) {
        const IrMember *member = type_member(type, i);
        const Function *body = type->unit->symbols[member->symbol]->body;
        bool runs = member->kind == IR_MEMBER_DESTRUCTOR || member->kind == IR_MEMBER_CALL_OPERATOR;
        if (member->symbol ? runs && body && body->reaches_cuda
                           : reaches_cuda_within(member_type(type, member), depth - 1))
            return true;
    }
    return false;
}

bool type_reaches_cuda(const Type *type)
{
    return reaches_cuda_within(type, MAX_TYPE_DEPTH);
}

bool type_is_text(const Type *type)
{
    const Type *value = without_reference(type);
    if (type_named(value, "std::basic_string") || type_named(value, "std::basic_string_view"))
        return value == type || type_has(type, IR_TYPE_TO_CONST);
    return type_is(type, IR_TYPE_POINTER) && type_has(type, IR_TYPE_TO_CONST) &&
           type_is(type->element, IR_TYPE_INTEGER) && type_has(type->element, IR_TYPE_SIGNED) &&
           size_of(type->element) == 1;
}

ResourceKind type_handle_kind(const Type *type)
{
    bool is_handle = type_is(type, IR_TYPE_POINTER) && type_is(type->element, IR_TYPE_RECORD);
    return is_handle ? api_handle_kind(type->element->name) : RESOURCE_UNKNOWN;
}
