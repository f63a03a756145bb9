// Describes a real call to the model: each argument as an operand with exact facts.
#pragma once

#include "runtime/abi/invocation.h"
#include "runtime/verify/ledger.h"

enum { MAX_KERNEL_POINTERS = 24 };

typedef struct Described {
    Call call;
    const Invocation *invocation;
    ApiProduct makes;
    Operand args[MAX_ARGUMENTS];
    KernelPointer kernel_pointers[MAX_KERNEL_POINTERS];
    Address touched[MAX_ARGUMENTS]; // the memory in it that may be guarded
    size_t touched_count;
} Described;

void operands_describe(Described *described, const Invocation *invocation, Site site);

Operand operand_within(const Entry *entry, Address address);
Operand operand_number(int64_t value);
