// Graphs. An executable one is a copy in an order that its edges allow, and runs in that order.
#pragma once

#include "runtime/emulator/streams.h"

typedef struct Node {
    Object object;
    size_t position;
    Handle original; // in a copy, the node that it was made from
    Work work;
    NodeSet after;
} Node;

typedef struct Graph {
    Object object;
    struct {
        Node **items;
        size_t count;
    } nodes;
    bool frees_on_launch; // what its last launch left allocated
} Graph;

Graph *graph_new(ObjectKind kind);
void node_set_work(Node *node, const Work *work);
Node *graph_add(Graph *graph, const Work *work);

// Null unless the handle is one of the graph's nodes.
Node *graph_node(const Graph *graph, Handle handle);
