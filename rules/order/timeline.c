// Lanes and events: which operation comes after which. accesses.c has what they touch.
#include "rules/order/timeline.h"

#include <stdlib.h>

typedef struct Recorded {
    ResourceId event;
    Clock *after;
} Recorded;

Timeline *timeline_new(void)
{
    Timeline *timeline = must_realloc(NULL, sizeof *timeline);
    *timeline = (Timeline){.events.record_size = sizeof(Recorded),
                           .histories.record_size = sizeof(History)};
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    timeline_free_accesses(timeline);
    for (uint32_t i = 0; i < timeline->lane_count; i++)
        clock_drop(timeline->lanes[i].last.after);
    TABLE_EACH(Recorded, recorded, timeline->events)
        clock_drop(recorded->after);
    table_free(&timeline->events);
    clock_drop(timeline->done);
    free(timeline->lanes);
    free(timeline);
}

static void follow_lane(Clock **clock, const Lane *lane)
{
    if (lane->last.tick > clock_tick(*clock, lane->last.lane))
        clock_follow(clock, &lane->last);
}

// `implicitly` adds the streams that take turns with this one.
static void follow_stream(const Order *order, Clock **clock, const Marker *stream, bool implicitly)
{
    const Timeline *timeline = order->timeline;
    for (uint32_t i = 0; i < timeline->lane_count; i++) {
        const Lane *lane = &timeline->lanes[i];
        if (markers_may_match(order, &lane->stream, stream) ||
            (implicitly && streams_take_turns(order, &lane->stream, stream)))
            follow_lane(clock, lane);
    }
}

static void follow_context(const Order *order, Clock **clock, ResourceId context)
{
    const Timeline *timeline = order->timeline;
    for (uint32_t i = 0; i < timeline->lane_count; i++)
        if (order->may_share(order->owner, timeline->lanes[i].stream.context, context))
            follow_lane(clock, &timeline->lanes[i]);
}

void timeline_follow_event(const Timeline *timeline, Clock **clock, const Marker *event)
{
    const Recorded *recorded = table_find(&timeline->events, event->id);
    for (uint32_t i = 0; event->unsure && i < timeline->lane_count; i++)
        follow_lane(clock, &timeline->lanes[i]);
    if (recorded)
        clock_join(clock, recorded->after);
}

Clock *timeline_next(const Order *order, const Marker *stream)
{
    Clock *clock = clock_hold(order->timeline->done);
    follow_stream(order, &clock, stream, true);
    return clock;
}

static bool is_behind(const Lane *lane, const Clock *clock)
{
    return lane->last.tick <= clock_tick(clock, lane->last.lane);
}

// Ticks go on rising when an idle lane passes to another stream, so old clocks stay true.
static Lane *free_lane(Timeline *timeline, const Marker *stream)
{
    uint32_t at = 0;
    while (at < timeline->lane_count && !is_behind(&timeline->lanes[at], timeline->done))
        at++;
    if (at == timeline->lane_count) {
        timeline->lanes = must_realloc(timeline->lanes, ++timeline->lane_count * sizeof(Lane));
        timeline->lanes[at] = (Lane){.last.lane = at};
    }
    timeline->lanes[at].stream = *stream;
    return &timeline->lanes[at];
}

static Lane *lane_of(Timeline *timeline, const Marker *stream)
{
    for (uint32_t i = 0; i < timeline->lane_count; i++)
        if (markers_alike(&timeline->lanes[i].stream, stream))
            return &timeline->lanes[i];
    return free_lane(timeline, stream);
}

static void advance(Timeline *timeline, Lane *lane, const Clock *after, uint64_t ticket)
{
    clock_join(&lane->last.after, timeline->done);
    clock_join(&lane->last.after, after);
    lane->last.tick++;
    lane->last.serial = ++timeline->serial;
    lane->last_ticketed = ticket ? lane->last.tick : lane->last_ticketed;
    timeline->current = lane->last;
    timeline_note_ticket(timeline, ticket);
}

// A stream that is not known may be any, so whatever it waits for is as good as finished, and
// its own work is not followed.
static void begin(Order *order, const Marker *stream, const Clock *after, uint64_t ticket)
{
    Timeline *timeline = order->timeline;
    if (stream->unsure) {
        clock_join(&timeline->done, after);
        timeline->current = (Stamp){0};
        timeline->awaited = NULL;
        return;
    }
    Lane *own = lane_of(timeline, stream);
    for (const Lane *lane = timeline->lanes; lane < timeline->lanes + timeline->lane_count; lane++)
        if (lane != own && (markers_may_match(order, &lane->stream, stream) ||
                            streams_take_turns(order, &lane->stream, stream)))
            follow_lane(&own->last.after, lane);
    advance(timeline, own, after, ticket);
}

void timeline_begin(Order *order, const Marker *stream, uint64_t ticket)
{
    begin(order, stream, NULL, ticket);
}

void timeline_join(Order *order, const Marker *stream, const Clock *after)
{
    begin(order, stream, after, 0);
}

void timeline_begin_branch(Timeline *timeline, const Marker *stream, Clock *after, uint64_t ticket)
{
    Marker branch = {.context = stream->context, .kind = MARKER_GRAPH};
    Lane *lane = timeline->lanes, *end = lane + timeline->lane_count;
    while (lane < end && !(markers_alike(&lane->stream, &branch) && is_behind(lane, after)))
        lane++;
    advance(timeline, lane < end ? lane : free_lane(timeline, &branch), after, ticket);
}

void timeline_await(Order *order, const Marker *stream, const Marker *earlier)
{
    Clock *after = NULL;
    if (marker_is_stream(earlier))
        follow_stream(order, &after, earlier, true);
    else
        timeline_follow_event(order->timeline, &after, earlier);
    timeline_join(order, stream, after);
    clock_drop(after);
}

void timeline_await_context(Order *order, const Marker *stream, ResourceId context)
{
    Clock *after = NULL;
    follow_context(order, &after, context);
    timeline_join(order, stream, after);
    clock_drop(after);
}

// An event that is not known cannot be told from one that is never recorded, and is not kept.
void timeline_set_event(Timeline *timeline, const Marker *event, Clock *clock)
{
    if (event->unsure) {
        clock_drop(clock);
        return;
    }
    Recorded *recorded = table_add(&timeline->events, event->id);
    clock_drop(recorded->after);
    recorded->after = clock;
}

void timeline_record(Order *order, const Marker *stream, const Marker *event)
{
    timeline_set_event(order->timeline, event, timeline_next(order, stream));
}

void timeline_drop_event(Order *order, const Marker *event)
{
    const Recorded *recorded = table_find(&order->timeline->events, event->id);
    if (recorded)
        clock_drop(recorded->after);
    table_remove(&order->timeline->events, event->id);
}

// Measured: waiting for the legacy stream waits for the blocking ones, but not the reverse.
void timeline_finish(Order *order, const Marker *marker)
{
    Timeline *timeline = order->timeline;
    if (marker_is_stream(marker))
        follow_stream(order, &timeline->done, marker, marker->kind == MARKER_LEGACY);
    else
        timeline_follow_event(timeline, &timeline->done, marker);
}

void timeline_finish_context(Order *order, ResourceId context)
{
    follow_context(order, &order->timeline->done, context);
}
