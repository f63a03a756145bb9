// Hands each question to the form in use.
#include "rules/order/order.h"

#include "rules/order/graphs.h"
#include "rules/order/marked.h"

#include <stdlib.h>

static bool may_share_context(const Order *order, const Marker *a, const Marker *b)
{
    return a->context == b->context || order->may_share(order->owner, a->context, b->context);
}

bool markers_may_match(const Order *order, const Marker *a, const Marker *b)
{
    if (a->kind != b->kind && !(marker_is_stream(a) && marker_is_stream(b)))
        return false;
    if (a->unsure || b->unsure)
        return true;
    if (a->kind == MARKER_LEGACY && b->kind == MARKER_LEGACY)
        return may_share_context(order, a, b);
    return a->id == b->id;
}

bool streams_take_turns(const Order *order, const Marker *a, const Marker *b)
{
    bool paired = (a->kind == MARKER_LEGACY && b->kind == MARKER_BLOCKING) ||
                  (a->kind == MARKER_BLOCKING && b->kind == MARKER_LEGACY);
    return paired && may_share_context(order, a, b);
}

void order_make_exact(Order *order)
{
    order->timeline = timeline_new();
}

void order_free(Order *order)
{
    free(order->marked);
    if (order->timeline) {
        graphs_forget_all(order->timeline);
        timeline_free(order->timeline);
    }
}

void order_clear(Order *order)
{
    order->count = 0;
    if (order->timeline) {
        graphs_forget_all(order->timeline);
        timeline_finish_context(order, 0);
    }
}

void order_begin(Order *order, const Queue *queue, uint64_t ticket)
{
    if (order->timeline && queue->graph)
        graphs_capture(order->timeline, queue, NULL, ticket);
    else if (order->timeline)
        timeline_begin(order, &queue->stream, ticket);
    else
        marked_await(order, queue, &queue->stream);
}

void order_add(Order *order, const Queue *queue, const Work *work)
{
    if (order->timeline && queue->graph)
        graphs_add(order->timeline, queue->graph, work);
    else if (order->timeline)
        timeline_add(order->timeline, work);
    else
        marked_add(order, queue, work);
}

void order_await(Order *order, const Queue *queue, const Marker *earlier)
{
    if (order->timeline && queue->graph) {
        graphs_capture(order->timeline, queue, earlier, 0);
    } else if (order->timeline) {
        timeline_await(order, &queue->stream, earlier);
    } else {
        marked_await(order, queue, &queue->stream);
        marked_await(order, queue, earlier);
    }
}

void order_await_context(Order *order, const Marker *stream, ResourceId context)
{
    (order->timeline ? timeline_await_context : marked_await_context)(order, stream, context);
}

void order_record(Order *order, const Queue *queue, const Marker *event)
{
    if (order->timeline && queue->graph)
        graphs_capture_record(order->timeline, queue, event);
    else if (order->timeline)
        timeline_record(order, &queue->stream, event);
    else
        marked_record(order, queue, event);
}

void order_drop_event(Order *order, const Marker *event)
{
    (order->timeline ? timeline_drop_event : marked_drop_event)(order, event);
}

void order_finish(Order *order, const Marker *marker)
{
    (order->timeline ? timeline_finish : marked_finish)(order, marker);
}

void order_finish_context(Order *order, ResourceId context)
{
    (order->timeline ? timeline_finish_context : marked_finish_context)(order, context);
}

void order_finish_writers(Order *order, ResourceId resource)
{
    (order->timeline ? timeline_finish_writers : marked_finish_writers)(order, resource);
}

void order_forget(Order *order, ResourceId id)
{
    if (order->timeline) {
        timeline_forget(order, id);
        graphs_forget(order->timeline, id);
    } else {
        marked_forget(order, id);
    }
}

void order_copy_graph(Order *order, ResourceId from, ResourceId to)
{
    if (order->timeline)
        graphs_copy(order->timeline, from, to);
    else
        marked_replay(order, from, &(Queue){{.kind = MARKER_BLOCKING, .unsure = true}, to});
}

void order_launch(Order *order, ResourceId graph, const Marker *stream)
{
    if (order->timeline)
        graphs_launch(order, graph, stream);
    else
        marked_replay(order, graph, &(Queue){*stream, 0});
}

bool order_visit_held(const Order *order, ResourceId graph, HeldVisitor *visit, const void *data)
{
    return (order->timeline ? graphs_visit : marked_visit_held)(order, graph, visit, data);
}

bool order_find(const Order *order, const Query *query, Work *found)
{
    return (order->timeline ? timeline_find : marked_find)(order, query, found);
}
