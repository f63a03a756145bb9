#include "runtime/emulator/arena.h"

#include "runtime/base/alloc.h"
#include "runtime/base/fences.h"

#include <sys/mman.h>

enum { OPEN = PROT_READ | PROT_WRITE, FRESH = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };

enum { GAP = 64 << 10 }; // after each allocation, where a stray access is seen

// Three spans in a row: the device's addresses, the host's, and the device's bytes.
static Address base;
static uint64_t span;
static uint64_t cursors[SPACE_COUNT];
static Ranges taken;

static bool reserve(void)
{
    for (span = 1ULL << 42; span >= 1 << 24; span /= 2) {
        char *start = mmap(NULL, 3 * span, PROT_NONE, FRESH, -1, 0);
        if (start == MAP_FAILED)
            continue;
        if (mprotect(start + 2 * span, span, OPEN) == 0) {
            madvise(start, 3 * span, MADV_DONTDUMP);
            madvise(start, 3 * span, MADV_NOHUGEPAGE);
            base = (Address)start;
            return true;
        }
        munmap(start, 3 * span);
    }
    span = 0;
    return false;
}

static Address find_gap(Address from, Address end, uint64_t size, uint64_t alignment)
{
    for (Address at = round_up(from, alignment); at < end && size <= end - at;) {
        const Range *obstacle = ranges_overlap(&taken, at, size);
        if (!obstacle)
            return at;
        at = round_up(range_end(obstacle), alignment);
    }
    return 0;
}

static void take(Address start, uint64_t size)
{
    Range *range = NEW(Range);
    *range = (Range){.start = start, .size = size};
    ranges_add(&taken, range);
}

Address arena_take(Space space, uint64_t size, uint64_t alignment)
{
    if ((!base && !reserve()) || size >= span || alignment >= span)
        return 0;
    Address first = base + space * span;
    size = round_up(size, PAGE) + GAP;
    Address start = find_gap(first + cursors[space], first + span, size, alignment);
    if (!start)
        start = find_gap(first, first + span, size, alignment);
    if (!start || (space == SPACE_HOST && mprotect((void *)start, size, OPEN) != 0))
        return 0;
    cursors[space] = start + size - first;
    take(start, size);
    return start;
}

bool arena_take_at(Address start, uint64_t size)
{
    bool is_free = arena_is_device(start) && size <= base + span - start &&
                   !ranges_overlap(&taken, start, size);
    if (is_free)
        take(start, size);
    return is_free;
}

void arena_give_back(Address start)
{
    Range *range = ranges_find(&taken, start);
    madvise(arena_bytes(start), range->size, MADV_DONTNEED);
    if (!arena_is_device(start)) {
        fences_remove(start, range->size);
        mprotect((void *)start, range->size, PROT_NONE); // may fail with very many holes: no harm
    }
    ranges_remove(&taken, range);
    free(range);
}

bool arena_holds(Address address)
{
    return address - base < SPACE_COUNT * span;
}

bool arena_is_device(Address address)
{
    return address - base < span;
}

unsigned char *arena_bytes(Address address)
{
    return (unsigned char *)(arena_is_device(address) ? address + 2 * span : address);
}

bool arena_back(Address start, uint64_t size, int file, uint64_t offset)
{
    int flags = MAP_FIXED | (file < 0 ? FRESH : MAP_SHARED);
    return mmap(arena_bytes(start), size, OPEN, flags, file, (off_t)offset) != MAP_FAILED;
}

bool arena_expose(Address start, uint64_t size, int file)
{
    int flags = MAP_FIXED | (file < 0 ? FRESH : MAP_SHARED);
    return mmap((void *)start, size, file < 0 ? PROT_NONE : OPEN, flags, file, 0) != MAP_FAILED;
}
