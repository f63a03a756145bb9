#include "link/holders.h"

HolderId holders_add(Holders *holders, size_t count)
{
    HolderId first = (HolderId)holders->count;
    while (count--)
        VEC_PUSH(*holders, (Holder){0});
    return first;
}

void holders_free(Holders *holders)
{
    VEC_EACH(each, *holders)
        VEC_FREE(each->includers);
    VEC_FREE(*holders);
}

static ResourceKind kind_of(const Content *content)
{
    return api_product(content->maker).kind;
}

// False if the two have too little in common.
static bool combine(Content *own, const Content *given)
{
    if (kind_of(own) == kind_of(given)) {
        own->flags_known = own->flags_known && given->flags_known && given->flags == own->flags &&
                           given->maker == own->maker;
        own->or_managed = own->or_managed || given->or_managed;
        return true;
    }
    if (kind_of(own) == RESOURCE_MANAGED && kind_of(given) == RESOURCE_DEVICE)
        *own = *given;
    else if (kind_of(own) != RESOURCE_DEVICE || kind_of(given) != RESOURCE_MANAGED)
        return false;
    return own->or_managed = true;
}

// Returns whether the holder changed.
static bool give(Holder *to, const Content *given)
{
    if (to->mixed)
        return false;
    Content *own = &to->content, old = *own;
    if (given->maker && !own->maker)
        *own = *given;
    else if (given->maker)
        to->mixed = !combine(own, given);
    own->open = old.open || given->open || own->or_managed;
    return to->mixed || own->maker != old.maker || own->flags_known != old.flags_known ||
           own->or_managed != old.or_managed || own->open != old.open;
}

void holder_give(Holders *holders, HolderId id, const Content *content)
{
    give(&holders->items[id], content);
}

void holder_mix(Holders *holders, HolderId id)
{
    holders->items[id].mixed = id != 0;
}

void holder_open(Holders *holders, HolderId id)
{
    holders->items[id].content.open = true;
}

void holder_include(Holders *holders, HolderId includer, HolderId included)
{
    if (includer && includer != included)
        VEC_PUSH(holders->items[included].includers, includer);
}

static bool inherit(Holder *to, const Holder *from)
{
    bool changed = from->mixed ? !to->mixed : give(to, &from->content);
    to->mixed = to->mixed || from->mixed;
    return changed;
}

void holders_spread(Holders *holders)
{
    VEC(HolderId) work = {0};
    for (HolderId id = 1; id < holders->count; id++)
        VEC_PUSH(work, id);
    while (work.count) {
        const Holder *from = &holders->items[work.items[--work.count]];
        VEC_EACH(id, from->includers)
            if (inherit(&holders->items[*id], from))
                VEC_PUSH(work, *id);
    }
    VEC_FREE(work);
}
