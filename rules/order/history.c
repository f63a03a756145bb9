#include "rules/order/history.h"

#include "rules/table.h"

#include <stdlib.h>
#include <string.h>

const Span *track_seek(const Track *track, int64_t offset)
{
    uint32_t low = 0, high = track->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (track->spans[middle].end > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return track->spans + low;
}

Work track_work(const Track *track, const Span *span)
{
    Work work = track->newest;
    work.site = span->site;
    work.offset = span->begin;
    work.size = span->end - span->begin;
    return work;
}

static Track *track_for(History *history, const Work *work, uint32_t lane)
{
    for (uint32_t i = 0; i < history->count; i++) {
        Track *track = &history->tracks[i];
        if (track->lane == lane && track->newest.access == work->access &&
            track->newest.reach == work->reach && track->newest.traits == work->traits)
            return track;
    }
    history->tracks = must_realloc(history->tracks, ++history->count * sizeof(Track));
    Track *track = &history->tracks[history->count - 1];
    *track = (Track){.lane = lane, .spans = must_realloc(NULL, sizeof(Span)), .capacity = 1};
    return track;
}

// Puts `pieces` in the place of the spans from `first` up to `last`.
static void splice(Track *track, uint32_t first, uint32_t last, const Span *pieces, uint32_t count)
{
    uint32_t total = track->count - (last - first) + count;
    for (uint32_t i = 0; i < count; i++)
        clock_hold(pieces[i].stamp.after);
    for (uint32_t i = first; i < last; i++)
        clock_drop(track->spans[i].stamp.after);
    if (total > track->capacity) {
        track->capacity = 2 * total;
        track->spans = must_realloc(track->spans, track->capacity * sizeof(Span));
    }
    if (first + count != last)
        memmove(track->spans + first + count, track->spans + last,
                (track->count - last) * sizeof(Span));
    memcpy(track->spans + first, pieces, count * sizeof(Span));
    track->count = total;
}

void history_add(History *history, const Work *work, const Stamp *stamp)
{
    Track *track = track_for(history, work, stamp->lane);
    Span span = {work->offset, work_end(work), work->site, *stamp}, pieces[3];
    uint32_t first = (uint32_t)(track_seek(track, span.begin) - track->spans), last = first;
    uint32_t count = 0;
    while (last < track->count && track->spans[last].begin < span.end)
        last++;
    if (first < last && track->spans[first].begin < span.begin) {
        pieces[count] = track->spans[first];
        pieces[count++].end = span.begin;
    }
    pieces[count++] = span;
    if (first < last && track->spans[last - 1].end > span.end) {
        pieces[count] = track->spans[last - 1];
        pieces[count++].begin = span.end;
    }
    splice(track, first, last, pieces, count);
    track->newest = *work;
    track->last_tick = stamp->tick;
}

static void drop_finished(Track *track, uint64_t done)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < track->count; i++) {
        if (track->spans[i].stamp.tick > done)
            track->spans[kept++] = track->spans[i];
        else
            clock_drop(track->spans[i].stamp.after);
    }
    track->count = kept;
}

// A track that is partly finished is gone through only when it is full, and then given room.
void history_prune(History *history, const Clock *done)
{
    for (uint32_t i = history->count; i-- > 0;) {
        Track *track = &history->tracks[i];
        uint64_t tick = clock_tick(done, track->lane);
        if (track->last_tick <= tick) {
            drop_finished(track, tick);
            free(track->spans);
            *track = history->tracks[--history->count];
        } else if (track->count == track->capacity) {
            drop_finished(track, tick);
            track->capacity = 2 * track->count + 1;
            track->spans = must_realloc(track->spans, track->capacity * sizeof(Span));
        }
    }
}

void history_free(History *history)
{
    for (uint32_t i = 0; i < history->count; i++) {
        drop_finished(&history->tracks[i], UINT64_MAX);
        free(history->tracks[i].spans);
    }
    free(history->tracks);
}
