// std::pair and std::tuple.
#include "engine/models/model.h"

enum { MAX_PARTS = 12 };

typedef struct Part {
    const Type *type;
    int64_t offset;
} Part;

typedef struct Parts {
    Part items[MAX_PARTS];
    size_t count; // 0 if the layout is not known
} Parts;

// A tuple's layout is the engine's own: last element first, as libstdc++ has it.
static Parts tuple_parts(const Type *type)
{
    Parts parts = {0};
    while (parts.count < MAX_PARTS && nth_member(type, IR_MEMBER_TEMPLATE_ARG, parts.count))
        parts.count++;
    int64_t end = 0;
    for (size_t i = parts.count; i-- > 0;) {
        int64_t size = size_of(template_arg(type, i));
        if (size <= 0)
            return (Parts){0};
        int64_t alignment = size % WORD ? size & -size : WORD;
        parts.items[i] =
            (Part){template_arg(type, i), (end + alignment - 1) / alignment * alignment};
        end = parts.items[i].offset + size;
    }
    return end <= size_of(type) && parts.count < MAX_PARTS ? parts : (Parts){0};
}

static Parts parts_of(const Type *type)
{
    Parts parts = {0};
    if (type_named(type, "std::tuple"))
        return tuple_parts(type);
    for (const IrMember *field;
         type_named(type, "std::pair") && (field = nth_member(type, IR_MEMBER_FIELD, parts.count));)
        parts.items[parts.count++] = (Part){member_type(type, field), field->offset};
    return parts;
}

static bool has_parts(const Type *type)
{
    return parts_of(type).count > 0;
}

static Value part_address(State *state, Value whole, Part part)
{
    Value address = plus(whole, part.offset);
    return type_is(part.type, IR_TYPE_REFERENCE) ? load_word(state, address) : address;
}

static Argument forwarded_part(State *state, Argument whole, Part part)
{
    Value address = part_address(state, whole.value, part);
    if (type_is(part.type, IR_TYPE_REFERENCE) || (mode_of(whole) && is_aggregate(part.type)))
        return (Argument){address, part.type};
    return lvalue_of(state, address, part.type);
}

static bool split_parts(State *state, Argument whole, Argument *args, size_t count)
{
    Parts parts = parts_of(without_reference(whole.type));
    for (size_t i = 0; parts.count == count && i < count; i++)
        args[i] = forwarded_part(state, whole, parts.items[i]);
    return parts.count == count;
}

bool split_pair(State *state, Argument pair, Argument parts[2])
{
    return split_parts(state, pair, parts, 2);
}

static bool construct_parts(State *state, Value self, const Type *type, Arguments args)
{
    Parts parts = parts_of(type);
    Argument split[MAX_PARTS];
    if (args.count == 1 && split_parts(state, args.items[0], split, parts.count))
        args = (Arguments){split, parts.count};
    for (size_t i = 0; args.count == parts.count && i < parts.count; i++)
        construct_from(state, plus(self, parts.items[i].offset), parts.items[i].type,
                       (Arguments){&args.items[i], 1});
    return args.count == parts.count;
}

static void copy_parts(State *state, Value to, Value from, const Type *type, CopyMode mode)
{
    Argument source = mode & IR_MOVES ? (Argument){from, type} : lvalue_of(state, from, type);
    construct_parts(state, to, type, (Arguments){&source, 1});
}

static void destroy_parts(State *state, Value self, const Type *type)
{
    Parts parts = parts_of(type);
    for (size_t i = 0; i < parts.count; i++)
        destroy(state, plus(self, parts.items[i].offset), parts.items[i].type);
}

static bool assign_parts(const LibraryCall *call)
{
    State *state = call->state;
    Parts parts = parts_of(call->type);
    Argument split[MAX_PARTS];
    if (!split_parts(state, argument(call, 0), split, parts.count))
        return false;
    for (size_t i = 0; i < parts.count; i++)
        assign_from(state, part_address(state, call->self, parts.items[i]),
                    without_reference(parts.items[i].type), split[i]);
    return give(call, call->self);
}

static const NamedModel METHODS[] = {{"operator=", assign_parts}, {0}};

// A pair's fields are visible, so it is copied and destroyed like any struct.
const ClassModel PAIR = {"std::pair", has_parts, construct_parts, .methods = METHODS};
const ClassModel TUPLE = {"std::tuple",  has_parts,          construct_parts,     copy_parts,
                          destroy_parts, .methods = METHODS, .holds_inline = true};

// The frontend adds the index as a last argument.
static bool get_part(const LibraryCall *call)
{
    Parts parts = parts_of(argument_type(call, 0));
    int64_t index = known_size(call->state, word_argument(call, 1));
    return index >= 0 && (size_t)index < parts.count && parts.items[index].type &&
           give(call, part_address(call->state, argument(call, 0).value, parts.items[index]));
}

const NamedModel TUPLE_FUNCTIONS[] = {
    {"make_pair,make_tuple,tie,forward_as_tuple", make_result}, {"get,__binding", get_part}, {0}};
