// Where a function's code moves resources, as edges between holders.
#pragma once

#include "link/places.h"

void add_flows(Contents *contents, const Function *function, bool has_main);
