// Which operations have touched which bytes of one resource.
//
// Work of one sort on one lane is kept as sorted ranges that do not overlap. A newer operation
// replaces an older one on the bytes that they share, since whatever the older one is not ordered
// before, the newer one is not either.
#pragma once

#include "rules/order/clock.h"
#include "rules/order/work.h"

typedef struct Span {
    int64_t begin, end;
    Site site;
    Stamp stamp;
} Span;

typedef struct Track {
    Work newest; // its access, reach and traits are those of all the spans
    uint32_t lane;
    uint64_t last_tick;
    Span *spans;
    uint32_t count, capacity;
} Track;

typedef struct History {
    ResourceId resource;
    Track *tracks;
    uint32_t count;
} History;

void history_add(History *history, const Work *work, const Stamp *stamp);
// Drops what `done` comes after, where that is cheap.
void history_prune(History *history, const Clock *done);
void history_free(History *history);

// The first span that ends after an offset.
const Span *track_seek(const Track *track, int64_t offset);
Work track_work(const Track *track, const Span *span);
