#include "runtime/ptx/parse/names.h"

#include "runtime/base/alloc.h"

typedef struct PtxName {
    PtxText name;
    uint32_t scope, number;
} PtxName;

static PtxName *entry_for(const PtxNames *names, uint32_t scope, PtxText name)
{
    uint64_t hash = scope;
    for (size_t i = 0; i < name.length; i++)
        hash = (hash + (unsigned char)name.at[i]) * 0x9e3779b97f4a7c15;
    for (size_t at = hash >> 32;; at++) {
        PtxName *entry = &names->entries[at & (names->capacity - 1)];
        if (!entry->number || (entry->scope == scope && text_equals(entry->name, name)))
            return entry;
    }
}

static void enlarge(PtxNames *names)
{
    PtxNames old = *names;
    names->capacity = old.capacity ? 2 * old.capacity : 32;
    names->entries = allocate(names->capacity * sizeof(PtxName));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].number)
            *entry_for(names, old.entries[i].scope, old.entries[i].name) = old.entries[i];
    free(old.entries);
}

void ptx_names_set(PtxNames *names, uint32_t scope, PtxText name, uint32_t number)
{
    if (2 * names->count >= names->capacity)
        enlarge(names);
    PtxName *entry = entry_for(names, scope, name);
    names->count += !entry->number;
    *entry = (PtxName){name, scope, number};
}

uint32_t ptx_names_get(const PtxNames *names, uint32_t scope, PtxText name)
{
    return names->count ? entry_for(names, scope, name)->number : 0;
}

void ptx_names_free(PtxNames *names)
{
    free(names->entries);
    *names = (PtxNames){0};
}
