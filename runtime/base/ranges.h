// An ordered set of disjoint address ranges, with every operation in logarithmic time.
// A Range is the first member of whatever it stands for. A handle is a range of size 1.
#pragma once

#include <stdint.h>

typedef struct Range {
    uint64_t start, size;
    struct Range *left, *right;
} Range;

// A zeroed Ranges is empty.
typedef struct Ranges {
    Range *root;
} Ranges;

void ranges_add(Ranges *ranges, Range *range);
void ranges_remove(Ranges *ranges, const Range *range);

// The lowest range that shares a byte with the given one, or null.
void *ranges_overlap(const Ranges *ranges, uint64_t start, uint64_t size);

static inline void *ranges_find(const Ranges *ranges, uint64_t address)
{
    return ranges_overlap(ranges, address, 1);
}

static inline uint64_t range_end(const Range *range)
{
    return range->start + range->size;
}

// The lowest range above `range`, or the lowest of all for null.
static inline void *ranges_next(const Ranges *ranges, const Range *range)
{
    return ranges_overlap(ranges, range ? range_end(range) : 0, UINT64_MAX);
}
