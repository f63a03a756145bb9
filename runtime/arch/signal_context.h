// The interrupted thread's state, as a signal handler gets it on x86-64.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

static inline uint64_t signal_pc(const ucontext_t *context)
{
    return (uint64_t)context->uc_mcontext.gregs[REG_RIP];
}

static inline bool signal_fault_writes(const ucontext_t *context)
{
    enum { FAULT_WRITES = 2 };
    return context->uc_mcontext.gregs[REG_ERR] & FAULT_WRITES;
}

// While it is on, each instruction is followed by a SIGTRAP.
static inline void signal_single_step(ucontext_t *context, bool on)
{
    enum { TRAP_FLAG = 0x100 };
    greg_t *flags = &context->uc_mcontext.gregs[REG_EFL];
    *flags = on ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}
