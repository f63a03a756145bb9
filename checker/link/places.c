#include "link/places.h"

#include "support/strings.h"

#include <string.h>

HolderId result_holder(const Contents *contents, const Function *function)
{
    return contents->functions.items[function->index].first;
}

// What the function stores there goes to each caller. It loads that, or what any caller had there.
Place pointee_place(const Contents *contents, const Function *function, int64_t param)
{
    HolderId stored = result_holder(contents, function) + 1 + 2 * (HolderId)param;
    return (Place){stored, stored + 1};
}

HolderId slot_holder(const Contents *contents, const Function *function, int64_t slot)
{
    return pointee_place(contents, function, function->ir->param_count).stored + (HolderId)slot;
}

static HolderId named_holder(Holders *holders, Map *names, const char *name, size_t length)
{
    uint64_t *id = map_slot(names, name, length);
    if (!*id)
        *id = holders_add(holders, 1);
    return (HolderId)*id;
}

// Any code that has a record's definition can fill its fields. The standard's pairs are everyone's.
HolderId field_holder(Contents *contents, const char *name)
{
    Holders *holders = &contents->holders;
    HolderId id = named_holder(holders, &contents->fields, name, strlen(name));
    if (holders->items[id].field)
        return id;
    holders->items[id] =
        (Holder){.mixed = string_after(name, "std::") != NULL, .field = name, .content.open = true};
    size_t length = strcspn(name, ">");
    while (length && name[length] != ':')
        length--;
    holder_include(holders, id,
                   named_holder(holders, &contents->records, name, length ? length - 1 : 0));
    return id;
}

HolderId record_holder(Contents *contents, const Type *record)
{
    return named_holder(&contents->holders, &contents->records, record->name, strlen(record->name));
}
