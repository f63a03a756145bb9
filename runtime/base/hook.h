// How a call gets into the library: a stub hands its Hook to hook_entry.
#pragma once

#include "runtime/base/invocation.h"

typedef struct Hook {
    const char *symbol;
    const Function *_Atomic function; // looked up at the first call, if not before
    Code *original;                   // null unless there is a real function to go on to
} Hook;

void hook_dispatch(Hook *hook, Registers *registers);
