// A treap whose priorities are hashes of the starts, so that it needs no random state.
#include "runtime/base/ranges.h"

#include "runtime/base/hash.h"

#include <stddef.h>

static uint64_t priority(const Range *range)
{
    return mix(mix(0, range->start), 0);
}

static Range **child_towards(Range *node, uint64_t start)
{
    return start < node->start ? &node->left : &node->right;
}

void ranges_add(Ranges *ranges, Range *range)
{
    Range **link = &ranges->root;
    while (*link && priority(*link) > priority(range))
        link = child_towards(*link, range->start);
    Range **low = &range->left, **high = &range->right;
    for (Range *node = *link; node;) {
        Range ***side = node->start < range->start ? &low : &high;
        **side = node;
        *side = child_towards(node, range->start);
        node = **side;
    }
    *low = *high = NULL;
    *link = range;
}

void ranges_remove(Ranges *ranges, const Range *range)
{
    Range **link = &ranges->root;
    while (*link != range)
        link = child_towards(*link, range->start);
    Range *low = range->left, *high = range->right;
    while (low && high) {
        Range **upper = priority(low) > priority(high) ? &low : &high;
        *link = *upper;
        link = child_towards(*upper, range->start);
        *upper = *link;
    }
    *link = low ? low : high;
}

void *ranges_overlap(const Ranges *ranges, uint64_t start, uint64_t size)
{
    Range *lowest = NULL;
    for (Range *node = ranges->root; node;) {
        if (range_end(node) <= start) {
            node = node->right;
            continue;
        }
        if (node->start <= start)
            return node;
        lowest = node;
        node = node->left;
    }
    return lowest && lowest->start - start < size ? lowest : NULL;
}
