// One intercepted call: the machine state that it arrived with, and its arguments by position.
#pragma once

#include "runtime/arch/registers.h"
#include "runtime/base/functions.h"

enum { MAX_ARGUMENTS = 32 };

typedef struct Invocation {
    const Function *function;
    Registers *registers;
    Code *original; // the real function, on the GPU backend
    size_t count;
    uint64_t *places[MAX_ARGUMENTS]; // null for floating-point arguments
    uint64_t values[MAX_ARGUMENTS];  // ints are sign-extended
} Invocation;

void invocation_decode(Invocation *call);

static inline int invocation_status(const Invocation *call)
{
    return call->function->has_status ? (int)call->registers->result[0] : 0;
}

static inline void invocation_set_status(Invocation *call, int status)
{
    call->registers->result[0] = (uint32_t)status;
}

// The argument with this letter, or 0.
uint64_t invocation_value(const Invocation *call, char letter);

// The stream that the call names, directly or in a launch configuration; false if it names none.
bool invocation_stream(const Invocation *call, uint64_t *stream);
