// A run's form of order.h: a vector clock for each stream, and a history for each resource.
//
//     cudaMemsetAsync(p, 0, n, a);   // a's tick 1
//     cudaEventRecord(e, a);         // e = {a: 1}
//     cudaMemsetAsync(q, 0, n, a);   // a's tick 2
//     cudaStreamWaitEvent(b, e);     // b comes after {a: 1}
//     kernel<<<1, 1, 0, b>>>(p, q);  // safe for p, a race for q
//
// Races are found as work is added, and kept until they are taken.
#pragma once

#include "rules/order/history.h"
#include "rules/order/order.h"
#include "rules/table.h"

// A stream has one while it has unfinished work. So has each branch of a graph.
typedef struct Lane {
    Marker stream; // of kind MARKER_GRAPH for a branch
    Stamp last;
    uint64_t last_ticketed, resolved; // the ticks of kernels that are to be executed, and have been
} Lane;

typedef struct Race {
    Work earlier, later;
    bool meets_graph; // the later is a graph's node, and the earlier is not of that graph
} Race;

enum { MAX_RACES = 16 };

typedef struct Timeline {
    Lane *lanes;
    uint32_t lane_count;
    uint64_t serial;
    Clock *done; // all that the host has waited for
    Table events, histories, tickets, graphs;

    Stamp current;           // the operation that was last begun; it does not hold its clock
    struct Awaited *awaited; // that one, if it has a ticket
    Race races[MAX_RACES];
    uint32_t race_count;
} Timeline;

Timeline *timeline_new(void);
void timeline_free(Timeline *timeline);

void timeline_begin(Order *order, const Marker *stream, uint64_t ticket);
void timeline_add(Timeline *timeline, const Work *work);
void timeline_await(Order *order, const Marker *stream, const Marker *earlier);
void timeline_await_context(Order *order, const Marker *stream, ResourceId context);
void timeline_record(Order *order, const Marker *stream, const Marker *event);
void timeline_drop_event(Order *order, const Marker *event);
void timeline_finish(Order *order, const Marker *marker);
void timeline_finish_context(Order *order, ResourceId context);
void timeline_finish_writers(Order *order, ResourceId resource);
void timeline_forget(Order *order, ResourceId id);
bool timeline_find(const Order *order, const Query *query, Work *found);

// Only this form has the rest.

// The oldest kernel with this ticket has run, and `works` is all that it touched; or it was
// skipped, and `works` is null. Until now its work was provisional.
void timeline_resolve(Timeline *timeline, uint64_t ticket, const Work *works, size_t count);

bool timeline_take_race(Timeline *timeline, Race *race);

// For the launch of a graph

// Starts an operation that comes after a clock, on whichever lane can take it.
void timeline_begin_branch(Timeline *timeline, const Marker *stream, Clock *after, uint64_t ticket);
// Starts an empty one on a stream, which comes after a clock as well.
void timeline_join(Order *order, const Marker *stream, const Clock *after);
// What an event comes after. Setting it takes over the caller's hold.
void timeline_follow_event(const Timeline *timeline, Clock **clock, const Marker *event);
void timeline_set_event(Timeline *timeline, const Marker *event, Clock *clock);

// For accesses.c

void timeline_note_ticket(Timeline *timeline, uint64_t ticket);
void timeline_free_accesses(Timeline *timeline);
// What the next operation on a stream would come after. The caller holds it.
Clock *timeline_next(const Order *order, const Marker *stream);
