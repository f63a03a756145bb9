// Does this operation happen before that one? There are two forms of the answer.
//
// The checker's (marked.h) is small, and two paths can compare and join theirs; what does not fit
// counts as finished. A run's (timeline.h) is exact, and forgets nothing that is still queued.
// Both lean the same way: where the order is unknown, there is taken to be one.
#pragma once

#include "rules/order/work.h"

typedef struct Order {
    // Whether two contexts may be one.
    bool (*may_share)(const void *owner, ResourceId a, ResourceId b);
    const void *owner;

    struct MarkedWork *marked;
    uint32_t count, capacity;
    struct Timeline *timeline; // null in the checker's form
} Order;

// Where an operation goes. Work that a graph holds is not queued until the graph is launched.
// During a capture the graph is known by the id of the stream on which that began.
typedef struct Queue {
    Marker stream;
    ResourceId graph; // or 0
} Queue;

void order_make_exact(Order *order);
void order_free(Order *order);
// Forgets all that is queued or held.
void order_clear(Order *order);

bool markers_may_match(const Order *order, const Marker *a, const Marker *b);
// Whether what is queued on one comes after what was queued on the other, though they differ.
bool streams_take_turns(const Order *order, const Marker *a, const Marker *b);

// Queuing

// Starts an operation. A kernel that will be executed has a ticket; see timeline_resolve.
void order_begin(Order *order, const Queue *queue, uint64_t ticket);
// Adds to the operation that was last begun.
void order_add(Order *order, const Queue *queue, const Work *work);

// From here on the queue follows what a stream or an event follows.
void order_await(Order *order, const Queue *queue, const Marker *earlier);
// Likewise, all that is queued in a context; for 0, in any.
void order_await_context(Order *order, const Marker *stream, ResourceId context);
// The event or callback now follows what the queue does, and nothing else.
void order_record(Order *order, const Queue *queue, const Marker *event);
void order_drop_event(Order *order, const Marker *event);

// Finishing

// The host has waited for a stream or an event.
void order_finish(Order *order, const Marker *marker);
// It has waited for a context; for 0, for all.
void order_finish_context(Order *order, ResourceId context);
// It has waited for the streams on which work writes the resource.
void order_finish_writers(Order *order, ResourceId resource);
// Drops the work that is queued on a resource, or held by a graph.
void order_forget(Order *order, ResourceId id);

// Graphs

void order_copy_graph(Order *order, ResourceId from, ResourceId to);
void order_launch(Order *order, ResourceId graph, const Marker *stream);

// Visits each piece of held work until `visit` returns true; for a `graph` of 0, every graph's.
typedef bool HeldVisitor(ResourceId graph, const Work *work, const void *data);
bool order_visit_held(const Order *order, ResourceId graph, HeldVisitor *visit, const void *data);

// Questions

typedef struct Query {
    ResourceId resource;
    int64_t begin, end;  // work on other bytes may be passed over, if its bytes are known
    const Queue *beside; // if set, only work that the next operation there would not follow
    bool (*accepts)(const Work *work, const void *data); // or null
    const void *data;
} Query;

// Looks for unfinished work.
bool order_find(const Order *order, const Query *query, Work *found);
