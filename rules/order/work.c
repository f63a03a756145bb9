#include "rules/order/work.h"

int64_t work_end(const Work *work)
{
    int64_t end = 0;
    if (work->reach == REACH_ALL ||
        __builtin_add_overflow(work->offset, work->size > 0 ? work->size : 1, &end))
        return INT64_MAX;
    return end;
}

// A kernel that is given a buffer and an offset may touch any slice of it, and so no byte surely.
static bool has_sure_bytes(const Work *work)
{
    return work->reach == REACH_BYTES ||
           (work->reach == REACH_KERNEL && (work->traits & WORK_FIRST_BYTE));
}

static bool share_bytes(const Work *a, const Work *b)
{
    if (a->reach == REACH_ALL || b->reach == REACH_ALL)
        return true;
    return has_sure_bytes(a) && has_sure_bytes(b) && a->offset < work_end(b) &&
           b->offset < work_end(a);
}

// Copying a counter out while a kernel adds to it is how programs watch progress. Clearing it then
// is a race.
static bool tolerates(const Work *deliberate, const Work *other)
{
    return (deliberate->access & ACCESS_DELIBERATE) &&
           (!(other->access & ACCESS_WRITE) || (other->access & ACCESS_DELIBERATE));
}

bool works_conflict(const Work *a, const Work *b)
{
    return a->resource == b->resource && a->access && b->access &&
           ((a->access | b->access) & ACCESS_WRITE) &&
           !((a->traits | b->traits) & (WORK_SELF_ORDERED | WORK_PROVISIONAL | WORK_HOST_DATA)) &&
           !(a->traits & b->traits & WORK_ATOMICS) && !tolerates(a, b) && !tolerates(b, a) &&
           share_bytes(a, b);
}
