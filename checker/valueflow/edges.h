// Where a function's code moves resources, as edges between nodes.
#pragma once

#include "valueflow/nodes.h"

void add_flow_edges(ValueFlow *flow, const Function *function, bool has_main);
