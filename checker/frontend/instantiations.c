#include "frontend/instantiations.h"

typedef struct Search {
    const IrUnit *unit;
    bool *visited; // by type
} Search;

static const IrMember *members_of(const IrUnit *unit, const IrType *type)
{
    return unit->members.items + type->members.first;
}

static bool is_uninstantiated(const IrUnit *unit, const IrMember *member)
{
    uint32_t flags = unit->symbols.items[member->symbol].flags;
    return flags & IR_SYMBOL_INLINE && !(flags & (IR_SYMBOL_DEFINED | IR_SYMBOL_SYSTEM));
}

// Whether making, copying or destroying a value of the type could call a method with no body.
static bool has_hole(Search *search, IrTypeId id)
{
    const IrType *type = &search->unit->types.items[id];
    if (search->visited[id])
        return false;
    search->visited[id] = true;
    if (type->kind == IR_TYPE_ARRAY)
        return has_hole(search, type->element);
    for (uint32_t i = 0; i < type->members.count; i++) {
        const IrMember *member = &members_of(search->unit, type)[i];
        bool is_part = member->kind != IR_MEMBER_TEMPLATE_ARG || type->flags & IR_TYPE_LIBRARY;
        if (member->symbol ? is_uninstantiated(search->unit, member)
                           : is_part && has_hole(search, member->type))
            return true;
    }
    return false;
}

static bool is_template(const IrUnit *unit, const IrType *type)
{
    for (uint32_t i = 0; i < type->members.count; i++)
        if (members_of(unit, type)[i].kind == IR_MEMBER_TEMPLATE_ARG)
            return true;
    return false;
}

static bool some_type_lacks(Search *search)
{
    const IrUnit *unit = search->unit;
    for (IrTypeId id = 1; id < unit->types.count; id++) {
        const IrType *type = &unit->types.items[id];
        if (type->flags & IR_TYPE_POLYMORPHIC && !(type->flags & IR_TYPE_LIBRARY) &&
            is_template(unit, type))
            return true;
        if (type->flags & (IR_TYPE_LIBRARY | IR_TYPE_POLYMORPHIC) && has_hole(search, id))
            return true;
    }
    return false;
}

bool lacks_instantiations(const IrUnit *unit)
{
    Search search = {unit, xcalloc(unit->types.count, sizeof(bool))};
    bool lacks = some_type_lacks(&search);
    free(search.visited);
    return lacks;
}
