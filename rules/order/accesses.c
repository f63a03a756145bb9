// What a timeline's operations touch, and the races among them.
//
// An executed kernel's bytes arrive long after its launch. Until then its work is a provisional
// guess that races with nothing, and finished work is kept, since the kernel may have run beside
// it.
#include "rules/order/timeline.h"

#include <stdlib.h>

// A launch whose kernel has yet to be executed.
typedef struct Awaited {
    struct Awaited *next;
    Stamp stamp;
    Work *guesses;
    size_t count;
} Awaited;

// A graph's node has one ticket for all its launches.
typedef struct Ticket {
    uint32_t serial;
    Awaited *first, *last;
} Ticket;

static uint32_t serial_of(uint64_t ticket)
{
    return (uint32_t)(ticket >> 32);
}

static void free_awaited(Awaited *awaited)
{
    clock_drop(awaited->stamp.after);
    free(awaited->guesses);
    free(awaited);
}

void timeline_note_ticket(Timeline *timeline, uint64_t ticket)
{
    timeline->awaited = NULL;
    if (!ticket)
        return;
    timeline->tickets.record_size = sizeof(Ticket);
    Ticket *record = table_add(&timeline->tickets, serial_of(ticket));
    Awaited *awaited = must_realloc(NULL, sizeof *awaited);
    *awaited = (Awaited){.stamp = stamp_hold(&timeline->current)};
    *(record->first ? &record->last->next : &record->first) = awaited;
    record->last = timeline->awaited = awaited;
}

void timeline_free_accesses(Timeline *timeline)
{
    TABLE_EACH(History, history, timeline->histories)
        history_free(history);
    TABLE_EACH(Ticket, ticket, timeline->tickets)
        for (Awaited *next; ticket->first; ticket->first = next) {
            next = ticket->first->next;
            free_awaited(ticket->first);
        }
    table_free(&timeline->histories);
    table_free(&timeline->tickets);
}

// Ticks up to this one are of no interest in a track: finished, or guesses that are now known.
static uint64_t settled_tick(const Timeline *timeline, const Track *track, const Clock *after)
{
    uint64_t tick = clock_tick(after, track->lane),
             resolved = timeline->lanes[track->lane].resolved;
    return (track->newest.traits & WORK_PROVISIONAL) && resolved > tick ? resolved : tick;
}

// `stamp`, if set, leaves out the spans that are ordered either way with it. Work whose bytes are
// unknown may matter wherever it begins, so the newest of it is tried too.
static const Span *search(const Track *track, const Query *query, uint64_t settled,
                          const Stamp *stamp)
{
    if (track->last_tick <= settled)
        return NULL;
    const Span *end = track->spans + track->count, *span = track_seek(track, query->begin);
    for (bool last_try = false;; span++) {
        if (last_try || span == end || span->begin >= query->end) {
            if (last_try || track->newest.reach < REACH_KERNEL)
                return NULL;
            span = track_seek(track, track->newest.offset);
            last_try = true;
        }
        Work work = track_work(track, span);
        if (span->stamp.tick > settled && !(stamp && stamps_are_ordered(&span->stamp, stamp)) &&
            (!query->accepts || query->accepts(&work, query->data)))
            return span;
    }
}

bool timeline_find(const Order *order, const Query *query, Work *found)
{
    const Timeline *timeline = order->timeline;
    const History *history = table_find(&timeline->histories, query->resource);
    if (!history || (query->beside && (query->beside->graph || query->beside->stream.unsure)))
        return false;
    Clock *after =
        query->beside ? timeline_next(order, &query->beside->stream) : clock_hold(timeline->done);
    const Span *span = NULL;
    for (uint32_t i = 0; i < history->count && !span; i++) {
        const Track *track = &history->tracks[i];
        if ((span = search(track, query, settled_tick(timeline, track, after), NULL)))
            *found = track_work(track, span);
    }
    clock_drop(after);
    return span;
}

static bool conflicts_with(const Work *other, const void *work)
{
    return works_conflict(other, work);
}

static void note_race(Timeline *timeline, const Work *earlier, const Work *later)
{
    for (uint32_t i = 0; i < timeline->race_count; i++)
        if (timeline->races[i].later.site == later->site)
            return;
    if (timeline->race_count < MAX_RACES)
        timeline->races[timeline->race_count++] = (Race){*earlier, *later, false};
}

// Whether any part of the track could conflict with the work, wherever that part lies.
static bool may_conflict(const Track *track, const Work *work)
{
    Work whole = track->newest;
    whole.reach = REACH_ALL;
    return works_conflict(&whole, work);
}

static void find_races(Timeline *timeline, const History *history, const Work *work,
                       const Stamp *stamp)
{
    Query query = {work->resource, work->offset, work_end(work), NULL, conflicts_with, work};
    for (uint32_t i = 0; i < history->count; i++) {
        const Track *track = &history->tracks[i];
        if (track->lane == stamp->lane || !may_conflict(track, work))
            continue;
        const Span *span = search(track, &query, clock_tick(stamp->after, track->lane), stamp);
        if (!span)
            continue;
        Work other = track_work(track, span);
        bool came_later = span->stamp.serial > stamp->serial;
        note_race(timeline, came_later ? work : &other, came_later ? &other : work);
    }
}

static bool awaits_kernels(const Timeline *timeline)
{
    for (uint32_t i = 0; timeline->tickets.count && i < timeline->lane_count; i++) {
        const Lane *lane = &timeline->lanes[i];
        if (lane->last_ticketed > lane->resolved &&
            lane->last_ticketed > clock_tick(timeline->done, i))
            return true;
    }
    return false;
}

static void record(Timeline *timeline, const Work *work, const Stamp *stamp, bool may_prune)
{
    History *history = table_add(&timeline->histories, work->resource);
    if (may_prune)
        history_prune(history, timeline->done);
    find_races(timeline, history, work, stamp);
    history_add(history, work, stamp);
}

void timeline_add(Timeline *timeline, const Work *work)
{
    Awaited *awaited = timeline->awaited;
    Work own = *work;
    if (!timeline->current.tick || (work->traits & WORK_HOST_DATA))
        return;
    if (awaited) {
        awaited->guesses = must_realloc(awaited->guesses, ++awaited->count * sizeof own);
        awaited->guesses[awaited->count - 1] = own;
        own.traits |= WORK_PROVISIONAL;
    }
    record(timeline, &own, &timeline->current, !awaits_kernels(timeline));
}

void timeline_resolve(Timeline *timeline, uint64_t ticket, const Work *works, size_t count)
{
    Ticket *known = table_find(&timeline->tickets, serial_of(ticket));
    if (!known)
        return;
    Awaited *awaited = known->first;
    known->first = awaited->next;
    if (!known->first)
        table_remove(&timeline->tickets, known->serial);
    for (size_t i = 0; i < (works ? count : awaited->count); i++)
        record(timeline, works ? &works[i] : &awaited->guesses[i], &awaited->stamp, false);
    Lane *lane = &timeline->lanes[awaited->stamp.lane];
    lane->resolved = awaited->stamp.tick > lane->resolved ? awaited->stamp.tick : lane->resolved;
    timeline->awaited = NULL;
    free_awaited(awaited);
}

bool timeline_take_race(Timeline *timeline, Race *race)
{
    if (!timeline->race_count)
        return false;
    *race = timeline->races[--timeline->race_count];
    return true;
}

void timeline_finish_writers(Order *order, ResourceId resource)
{
    Timeline *timeline = order->timeline;
    const History *history = table_find(&timeline->histories, resource);
    for (uint32_t i = 0; history && i < history->count; i++) {
        const Track *track = &history->tracks[i];
        if ((track->newest.access & ACCESS_WRITE) &&
            track->last_tick > clock_tick(timeline->done, track->lane))
            clock_follow(&timeline->done, &timeline->lanes[track->lane].last);
    }
}

void timeline_forget(Order *order, ResourceId id)
{
    History *history = table_find(&order->timeline->histories, id);
    if (history)
        history_free(history);
    table_remove(&order->timeline->histories, id);
    timeline_drop_event(order, &(Marker){.id = id});
}
