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
static bool combine_makers(Content *own, const Content *given)
{
    if (kind_of(own) == kind_of(given)) {
        own->flags_known = own->flags_known && given->flags_known && given->flags == own->flags &&
                           given->maker == own->maker;
        return true;
    }
    if (kind_of(own) == RESOURCE_MANAGED && kind_of(given) == RESOURCE_DEVICE)
        *own = *given;
    else if (kind_of(own) != RESOURCE_DEVICE || kind_of(given) != RESOURCE_MANAGED)
        return false;
    return own->or_managed = true;
}

static bool same_content(const Content *a, const Content *b)
{
    return a->maker == b->maker && a->flags_known == b->flags_known && a->apart == b->apart &&
           a->or_managed == b->or_managed && a->open == b->open && a->lent == b->lent;
}

// Returns whether the holder changed. A field that takes whatever it is handed belongs to a view,
// and other views may be of other memory.
static bool give(Holder *to, const Content *given)
{
    if (to->mixed)
        return false;
    Content *own = &to->content, old = *own;
    if (given->maker && !own->maker)
        *own = *given;
    else if (given->maker)
        to->mixed = !combine_makers(own, given);
    own->or_managed = own->or_managed || old.or_managed || given->or_managed;
    own->apart =
        old.apart || given->apart || (old.maker && given->maker && old.function != given->function);
    own->open = old.open || given->open || own->or_managed;
    own->lent = old.lent || given->lent;
    to->mixed = to->mixed || (to->field && own->lent);
    return to->mixed || !same_content(own, &old);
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

void holder_lend(Holders *holders, HolderId id)
{
    holders->items[id].content.lent = holders->items[id].content.open = true;
}

bool holder_includes(const Holders *holders, HolderId includer, HolderId included)
{
    VEC_EACH(id, holders->items[included].includers)
        if (*id == includer)
            return true;
    return includer == included;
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
