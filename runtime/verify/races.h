// Hands the model the bytes that executed kernels touched, and reports the races that it finds.
#pragma once

#include "rules/call.h"

// The backend may ask for a ticket between these. The second gives it, or 0 if it did not ask.
void races_begin_call(Site site);
uint64_t races_end_call(void);

void races_report(Site graph_launch);
