#include "rules/order/graphs.h"

#include <stdlib.h>
#include <string.h>

typedef struct Node {
    uint64_t handle, ticket; // or 0
    Marker event;            // that it records or waits for, if any
    bool records;
    Work *works;
    uint32_t *after; // positions
    uint32_t work_count, after_count;
} Node;

// During a capture: the node that a stream's next comes after, or that an event stands for.
typedef struct Tail {
    ResourceId marker;
    uint32_t position; // plus one
} Tail;

typedef struct Graph {
    ResourceId id;
    Node *nodes;
    uint32_t count, capacity, open;
    bool is_copy; // its nodes' handles are the original's
    Table tails;
} Graph;

static Graph *graph_keep(Timeline *timeline, ResourceId id)
{
    timeline->graphs.record_size = sizeof(Graph);
    Graph *graph = table_add(&timeline->graphs, id);
    graph->tails.record_size = sizeof(Tail);
    return graph;
}

static Node *new_node(Graph *graph, uint64_t handle, uint64_t ticket)
{
    if (graph->count == graph->capacity) {
        graph->capacity = 2 * graph->count + 1;
        graph->nodes = must_realloc(graph->nodes, graph->capacity * sizeof(Node));
    }
    graph->open = graph->count++;
    graph->nodes[graph->open] = (Node){.handle = handle, .ticket = ticket};
    return &graph->nodes[graph->open];
}

static void depend(Node *node, uint32_t position)
{
    node->after = must_realloc(node->after, ++node->after_count * sizeof *node->after);
    node->after[node->after_count - 1] = position;
}

static uint32_t *tail_of(Graph *graph, const Marker *marker)
{
    return &((Tail *)table_add(&graph->tails, marker->id))->position;
}

void graphs_capture(Timeline *timeline, const Queue *queue, const Marker *earlier, uint64_t ticket)
{
    Graph *graph = graph_keep(timeline, queue->graph);
    Node *node = new_node(graph, 0, ticket);
    if (earlier && *tail_of(graph, earlier))
        depend(node, *tail_of(graph, earlier) - 1);
    uint32_t *tail = tail_of(graph, &queue->stream);
    if (*tail)
        depend(node, *tail - 1);
    *tail = graph->count;
}

void graphs_capture_record(Timeline *timeline, const Queue *queue, const Marker *event)
{
    Graph *graph = graph_keep(timeline, queue->graph);
    uint32_t tail = *tail_of(graph, &queue->stream);
    *tail_of(graph, event) = tail;
}

// From the newest, which is what new nodes mostly depend on.
static Node *node_named(const Graph *graph, uint64_t handle)
{
    for (uint32_t i = graph && handle ? graph->count : 0; i-- > 0;)
        if (graph->nodes[i].handle == handle)
            return &graph->nodes[i];
    return NULL;
}

void graphs_add_node(Timeline *timeline, ResourceId graph, uint64_t handle, uint64_t ticket)
{
    new_node(graph_keep(timeline, graph), handle, ticket);
}

bool graphs_add_edge(Timeline *timeline, ResourceId id, uint64_t from, uint64_t to)
{
    const Graph *graph = table_find(&timeline->graphs, id);
    Node *earlier = node_named(graph, from), *later = node_named(graph, to);
    if (earlier && later)
        depend(later, (uint32_t)(earlier - graph->nodes));
    return earlier && later;
}

bool graphs_reopen_node(Timeline *timeline, ResourceId id, uint64_t handle, uint64_t ticket)
{
    Graph *graph = table_find(&timeline->graphs, id);
    Node *node = node_named(graph, handle);
    if (!node)
        return false;
    graph->open = (uint32_t)(node - graph->nodes);
    node->work_count = 0;
    node->ticket = ticket;
    return true;
}

ResourceId graphs_owner(const Timeline *timeline, uint64_t handle)
{
    TABLE_EACH(const Graph, graph, timeline->graphs)
        if (!graph->is_copy && node_named(graph, handle))
            return graph->id;
    return 0;
}

static Node *open_node(Timeline *timeline, ResourceId id)
{
    const Graph *graph = table_find(&timeline->graphs, id);
    return &graph->nodes[graph->open];
}

void graphs_add(Timeline *timeline, ResourceId graph, const Work *work)
{
    Node *node = open_node(timeline, graph);
    node->works = must_realloc(node->works, ++node->work_count * sizeof *work);
    node->works[node->work_count - 1] = *work;
}

void graphs_set_event(Timeline *timeline, ResourceId graph, const Marker *event, bool records)
{
    Node *node = open_node(timeline, graph);
    node->event = *event;
    node->records = records;
}

static void *duplicate(const void *items, size_t size)
{
    return size ? memcpy(must_realloc(NULL, size), items, size) : NULL;
}

void graphs_copy(Timeline *timeline, ResourceId from, ResourceId to)
{
    graphs_forget(timeline, to);
    if (!table_find(&timeline->graphs, from))
        return;
    Graph *copy = graph_keep(timeline, to);
    const Graph *graph = table_find(&timeline->graphs, from);
    copy->is_copy = true;
    for (uint32_t i = 0; i < graph->count; i++) {
        Node *node = new_node(copy, 0, 0);
        *node = graph->nodes[i];
        node->works = duplicate(node->works, node->work_count * sizeof *node->works);
        node->after = duplicate(node->after, node->after_count * sizeof *node->after);
    }
}

static bool is_ready(const Node *node, const Stamp *stamps)
{
    for (uint32_t i = 0; i < node->after_count; i++)
        if (!stamps[node->after[i]].tick)
            return false;
    return true;
}

static Stamp launch_node(Timeline *timeline, const Node *node, const Marker *stream, Clock *start,
                         const Stamp *stamps)
{
    Clock *after = clock_hold(start);
    for (uint32_t i = 0; i < node->after_count; i++)
        clock_follow(&after, &stamps[node->after[i]]);
    if (node->event.kind && !node->records)
        timeline_follow_event(timeline, &after, &node->event);
    timeline_begin_branch(timeline, stream, after, node->ticket);
    for (uint32_t i = 0; i < node->work_count; i++)
        timeline_add(timeline, &node->works[i]);
    if (node->records)
        timeline_set_event(timeline, &node->event, after);
    else
        clock_drop(after);
    return stamp_hold(&timeline->current);
}

static bool holds_site(const Graph *graph, Site site)
{
    for (uint32_t i = 0; i < graph->count; i++)
        for (uint32_t k = 0; k < graph->nodes[i].work_count; k++)
            if (graph->nodes[i].works[k].site == site)
                return true;
    return false;
}

// Edges that were added later may point back, so the nodes are gone through until all are placed.
void graphs_launch(Order *order, ResourceId id, const Marker *stream)
{
    const Graph *graph = table_find(&order->timeline->graphs, id);
    if (!graph || !graph->count || stream->unsure)
        return;
    size_t bytes = graph->count * sizeof(Stamp);
    Stamp *stamps = memset(must_realloc(NULL, bytes), 0, bytes);
    Clock *start = timeline_next(order, stream), *end = NULL;
    for (bool placed = true; placed;) {
        placed = false;
        for (uint32_t i = 0; i < graph->count; i++) {
            if (stamps[i].tick || !is_ready(&graph->nodes[i], stamps))
                continue;
            stamps[i] = launch_node(order->timeline, &graph->nodes[i], stream, start, stamps);
            clock_follow(&end, &stamps[i]);
            placed = true;
        }
    }
    timeline_join(order, stream, end);
    for (Race *race = order->timeline->races;
         race < order->timeline->races + order->timeline->race_count; race++)
        race->meets_graph =
            holds_site(graph, race->later.site) && !holds_site(graph, race->earlier.site);
    for (uint32_t i = 0; i < graph->count; i++)
        clock_drop(stamps[i].after);
    free(stamps);
    clock_drop(start);
    clock_drop(end);
}

static bool visit_graph(const Graph *graph, HeldVisitor *visit, const void *data)
{
    for (uint32_t i = 0; i < graph->count; i++)
        for (uint32_t k = 0; k < graph->nodes[i].work_count; k++)
            if (visit(graph->id, &graph->nodes[i].works[k], data))
                return true;
    return false;
}

bool graphs_visit(const Order *order, ResourceId id, HeldVisitor *visit, const void *data)
{
    TABLE_EACH(const Graph, graph, order->timeline->graphs)
        if ((!id || graph->id == id) && visit_graph(graph, visit, data))
            return true;
    return false;
}

static void graph_free(Graph *graph)
{
    for (uint32_t i = 0; i < graph->count; i++) {
        free(graph->nodes[i].works);
        free(graph->nodes[i].after);
    }
    free(graph->nodes);
    table_free(&graph->tails);
}

void graphs_forget(Timeline *timeline, ResourceId id)
{
    Graph *graph = table_find(&timeline->graphs, id);
    if (graph)
        graph_free(graph);
    table_remove(&timeline->graphs, id);
}

void graphs_forget_all(Timeline *timeline)
{
    TABLE_EACH(Graph, graph, timeline->graphs)
        graph_free(graph);
    table_free(&timeline->graphs);
    timeline->graphs = (Table){0};
}
