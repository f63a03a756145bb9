// What a program's own code shows that it believes: that a field owns its resource, that an object
// lives on a device, that two functions are an allocator. Code that goes against such a belief is
// likely to be wrong (Engler and others, "Bugs as Deviant Behavior"), but not sure to be, so what
// rests on one is a warning.
#pragma once

#include "beliefs/allocators.h"
#include "beliefs/ownership.h"
#include "valueflow/valueflow.h"

typedef struct Beliefs {
    const Program *program;
    bool has_main;
    ValueFlow *flow;
    Effects effects;
    Ownership ownership;
    Allocator *allocators; // by function
    bool *from_main;       // by function: a main can reach it
    bool *beside_main;     // by function: its file has a main, so it is no part of a library
    bool *unregisters;     // by function: it or a callee unregisters host memory
    bool checks_last_error;
} Beliefs;

Beliefs *beliefs_new(const Program *program, Journal *journal);
void beliefs_free(Beliefs *beliefs);
