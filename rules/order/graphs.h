// A run's graphs, as partial orders. A launch puts each node on the timeline after those that it
// depends on, so that races between branches are found like those between streams.
#pragma once

#include "rules/order/timeline.h"

// Captures

// Adds a node after the stream's last, and after an event if `earlier` is set.
void graphs_capture(Timeline *timeline, const Queue *queue, const Marker *earlier, uint64_t ticket);
void graphs_capture_record(Timeline *timeline, const Queue *queue, const Marker *event);

// Graphs that the program builds. Nodes are known by their handles' values. Each returns false if
// it does not know a node.

void graphs_add_node(Timeline *timeline, ResourceId graph, uint64_t handle, uint64_t ticket);
bool graphs_add_edge(Timeline *timeline, ResourceId graph, uint64_t from, uint64_t to);
// Empties a node, to be filled again.
bool graphs_reopen_node(Timeline *timeline, ResourceId graph, uint64_t handle, uint64_t ticket);
// The graph that a node was added to, or 0.
ResourceId graphs_owner(const Timeline *timeline, uint64_t handle);

// These fill the node that was last added or reopened.
void graphs_add(Timeline *timeline, ResourceId graph, const Work *work);
void graphs_set_event(Timeline *timeline, ResourceId graph, const Marker *event, bool records);

void graphs_copy(Timeline *timeline, ResourceId from, ResourceId to);
void graphs_launch(Order *order, ResourceId graph, const Marker *stream);
bool graphs_visit(const Order *order, ResourceId graph, HeldVisitor *visit, const void *data);
void graphs_forget(Timeline *timeline, ResourceId graph);
void graphs_forget_all(Timeline *timeline);
