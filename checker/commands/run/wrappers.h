// Finds the frame that a fault belongs to, when its CUDA call lies in wrappers. A run sees no flow
// of values, so it reads each call in the source, and takes the first argument to be the one at
// fault.
#pragma once

#include "commands/run/log.h"

// `frame` is the innermost of the user's own; the result is that one or a caller of it.
const StackFrame *frame_at_fault(const ProcessLog *log, const LoggedViolation *violation,
                                 const StackFrame *frame, Sources *sources);
