#include "runtime/base/fences.h"

#include "runtime/base/alloc.h"

#include <stdatomic.h>
#include <sys/mman.h>

enum { OPEN = PROT_READ | PROT_WRITE };

static Ranges all;
static atomic_size_t count;
static uint64_t removals;

static struct {
    Range *items;
    size_t count;
} held;

static int protect(uint64_t start, uint64_t size, int protection)
{
    for (size_t i = 0; i < held.count; i++)
        if (start < range_end(&held.items[i]) && held.items[i].start < start + size)
            protection = OPEN;
    return mprotect((void *)start, size, protection);
}

const Ranges *fences(void)
{
    return &all;
}

bool fences_exist(void)
{
    return atomic_load_explicit(&count, memory_order_relaxed) > 0;
}

uint64_t fences_changes(void)
{
    return removals;
}

void fence_remove(Fence *fence)
{
    mprotect((void *)fence->pages.start, fence->pages.size, OPEN);
    ranges_remove(&all, &fence->pages);
    free(fence);
    count--;
    removals++;
}

void fences_remove(uint64_t start, uint64_t size)
{
    for (Fence *fence; (fence = ranges_overlap(&all, start, size));)
        fence_remove(fence);
}

void fence_raise(uint64_t start, uint64_t size, int protection, uint64_t owner)
{
    const Fence *old = ranges_find(&all, start);
    if (old && old->pages.start == start && old->pages.size == size &&
        old->protection == protection && !old->holed)
        return;
    fences_remove(start, size);
    if (protect(start, size, protection) != 0)
        return;
    Fence *fence = NEW(Fence);
    *fence = (Fence){{.start = start, .size = size}, .owner = owner, .protection = protection};
    ranges_add(&all, &fence->pages);
    count++;
}

void fence_set_page(Fence *fence, uint64_t page, int protection)
{
    fence->holed |= protection != fence->protection;
    if (protect(page, PAGE, protection) != 0)
        mprotect((void *)fence->pages.start, fence->pages.size, OPEN); // too many mappings
}

static void set_pages(uint64_t start, uint64_t size, bool open)
{
    uint64_t at = round_down(start, PAGE), end = round_up(start + size, PAGE);
    for (const Fence *fence; at < end && (fence = ranges_overlap(&all, at, end - at));) {
        uint64_t from = at > fence->pages.start ? at : fence->pages.start;
        at = end < range_end(&fence->pages) ? end : range_end(&fence->pages);
        protect(from, at - from, open ? OPEN : fence->protection);
    }
}

void fences_open(uint64_t start, uint64_t size)
{
    set_pages(start, size, true);
}

void fences_close(uint64_t start, uint64_t size)
{
    set_pages(start, size, false);
}

void fences_hold(uint64_t start, uint64_t size)
{
    APPEND(held, (Range){.start = start, .size = size});
    fences_open(start, size);
}

void fences_let_go(uint64_t start, uint64_t size)
{
    size_t at = 0;
    while (held.items[at].start != start || held.items[at].size != size)
        at++;
    held.items[at] = held.items[--held.count];
    fences_close(start, size);
}
