// Describes a real call to the model: each argument as an operand with exact facts.
#pragma once

#include "runtime/base/invocation.h"
#include "runtime/verify/ledger.h"

enum { MAX_KERNEL_POINTERS = 24 };

typedef struct Described {
    Call call;
    const Invocation *invocation;
    ApiProduct makes;
    Operand swapped; // the int that the call replaces, as it was before
    Operand args[MAX_ARGUMENTS];
    KernelFacts kernel;
    KernelPointer kernel_pointers[MAX_KERNEL_POINTERS];
    Address touched[MAX_ARGUMENTS]; // the memory in it that may be guarded
    size_t touched_count;
} Described;

void operands_describe(Described *described, const Invocation *invocation, Site site);

// Sums up all that the rules look at in a launch.
uint64_t operands_digest(const Described *described);

Operand operand_within(const Entry *entry, Address address);
Operand operand_number(int64_t value);
