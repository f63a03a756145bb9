// How a call gets into the library: a stub puts its Hook in r11, and jumps to hook_entry.
#pragma once

#include "runtime/abi/invocation.h"

typedef struct Hook {
    const char *symbol;
    const Function *_Atomic function; // looked up at the first call, if not before
    Code *original;                   // null unless there is a real function to go on to
} Hook;

// Saves the arguments, calls hook_dispatch, and returns its results.
void hook_entry(void);
void hook_dispatch(Hook *hook, Registers *registers);

// `top` is aligned to 16 bytes. A backtrace from there goes on into the caller's stack.
void call_on_stack(void *argument, void (*function)(void *), void *top);
