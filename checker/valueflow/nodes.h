// The node that stands for each variable, field, result and out-parameter of a program.
#pragma once

#include "support/map.h"
#include "valueflow/graph.h"

typedef struct FunctionNodes {
    FlowId first;  // its result; two for what each parameter points to; then its slots
    FlowId *reads; // by instruction
} FunctionNodes;

typedef struct Crossing {
    FlowId to, from;
    Location place;
} Crossing;

struct ValueFlow {
    FlowGraph graph;
    Map fields, records;     // by name. Each field includes its record, which is blank or mixed.
    VEC(Crossing) crossings; // copies between host and device
    FlowId first_global;
    VEC(FunctionNodes) functions;
};

// Storing into a node, and loading from it, may be told apart. Nothing is known of a blank one.
typedef struct Place {
    FlowId stored, loaded;
} Place;

FlowId result_node(const ValueFlow *flow, const Function *function);
FlowId slot_node(const ValueFlow *flow, const Function *function, int64_t slot);
Place pointee_place(const ValueFlow *flow, const Function *function, int64_t param);

// These are added when first asked for.
FlowId field_node(ValueFlow *flow, const char *name);
FlowId record_node(ValueFlow *flow, const Type *record);
