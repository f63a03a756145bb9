#include "engine/domain/arguments.h"

#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"

typedef struct Extent {
    int64_t begin, end;
} Extent;

static const IrMember *part_at(const Type *record, int64_t offset)
{
    const IrMember *found = NULL;
    for (size_t i = 0; i < record->ir->members.count; i++) {
        const IrMember *member = type_member(record, i);
        if (member->kind <= IR_MEMBER_FIELD && member->offset <= offset &&
            offset - member->offset < size_of(member_type(record, member)))
            found = member;
    }
    return found;
}

// The bytes of a `type` that can be reached through a pointer to a `pointee` at an offset in it:
// the whole of an object that it is a base of, and the rest of an array that it is an element of.
static Extent extent_around(const Type *type, int64_t offset, const Type *pointee)
{
    Extent whole = {0, size_of(type)};
    int64_t base_offset = 0;
    if (type_is(type, IR_TYPE_ARRAY) && size_of(type->element) > 0) {
        int64_t size = size_of(type->element), start = offset - offset % size;
        Extent inner = extent_around(type->element, offset % size, pointee);
        return (Extent){start + inner.begin,
                        inner.end - inner.begin == size ? whole.end : start + inner.end};
    }
    bool is_it = type_derives_from(type, pointee, &base_offset)
                     ? base_offset == offset
                     : offset == 0 && size_of(pointee) <= 1;
    const IrMember *part = is_it || type_has(type, IR_TYPE_UNION) ? NULL : part_at(type, offset);
    if (!part)
        return whole;
    Extent inner = extent_around(member_type(type, part), offset - part->offset, pointee);
    return (Extent){part->offset + inner.begin, part->offset + inner.end};
}

// What a callee can touch through a pointer or reference. False if the object's type is not known.
static bool find_extent(const State *state, Argument arg, const Type *pointee, Extent *extent)
{
    const Atom *atom = atom_of(state->analysis, arg.value.base);
    const Type *type =
        atom->kind == ATOM_HEAP ? atom->block_type : variable_type(state->analysis, arg.value.base);
    int64_t offset = arg.value.number;
    bool is_single = type_has(pointee, IR_TYPE_LIBRARY) ||
                     (!type_is(arg.type, IR_TYPE_POINTER) && !type_is(pointee, IR_TYPE_RECORD));
    bool is_own = is_aggregate(arg.type) || is_symbolic(state->analysis, arg.value);
    *extent = (Extent){offset, offset + TO_END};
    if ((is_single || (is_own && offset > 0)) && size_of(pointee) > 0)
        extent->end = offset + size_of(pointee);
    else if (type && !arg.value.index && offset >= 0 && offset < size_of(type))
        *extent = extent_around(type, offset, pointee);
    return extent->end - extent->begin < TO_END;
}

static void keep_argument(State *state, Argument arg, bool is_data)
{
    bool is_variable = variable_type(state->analysis, arg.value.base);
    if (is_data || !is_variable)
        escape(state, arg.value);
    // As an option parser does, it may write there during a later call.
    if (is_data && !type_has(arg.type, IR_TYPE_TO_CONST) && has_object(state, arg.value.base))
        object_edit(state, arg.value.base)->flags |= OBJECT_ESCAPED;
}

void pass_argument(State *state, Argument arg, Hold hold)
{
    bool indirect = type_is(arg.type, IR_TYPE_POINTER) || type_is(arg.type, IR_TYPE_REFERENCE);
    const Type *pointee = indirect ? arg.type->element : arg.type;
    bool is_const = type_has(arg.type, IR_TYPE_TO_CONST), untyped = type_is(pointee, IR_TYPE_VOID);
    if (!has_atom(arg.value) || arg.value.number <= -TO_END || arg.value.number >= TO_END)
        return;
    if (value_function(state->analysis, arg.value) || (!indirect && !is_aggregate(arg.type)) ||
        (untyped && !is_const && hold == HOLD_KEEPS)) {
        if (hold == HOLD_KEEPS || value_function(state->analysis, arg.value))
            havoc(state, indirect || is_address(state->analysis, arg.value) ? arg.value : UNKNOWN);
        return;
    }
    bool is_data = !is_aggregate(pointee) && !type_is(pointee, IR_TYPE_POINTER) &&
                   (!untyped || hold == HOLD_FILLS);
    Extent extent;
    bool bounded = find_extent(state, arg, pointee, &extent);
    Value start = {arg.value.base, arg.value.index, extent.begin};
    if (is_const && !is_data)
        havoc_pointees(state, start, extent.end - extent.begin);
    else if (!is_const && is_data && (!bounded || untyped))
        overwrite_data(state, arg.value);
    else if (!is_const)
        havoc_range(state, start, extent.end - extent.begin);
    if (hold == HOLD_KEEPS)
        keep_argument(state, arg, is_data && type_is(arg.type, IR_TYPE_POINTER));
}

void overwrite_through(State *state, Argument arg)
{
    if (!type_has(arg.type, IR_TYPE_TO_CONST) && !value_function(state->analysis, arg.value))
        pass_argument(state, arg, HOLD_FILLS);
}
