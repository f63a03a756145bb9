// What the program's device code says about its kernels and variables.
#pragma once

#include "rules/api/abi.h"
#include "runtime/base/elf.h"

// Eight bytes of a kernel's parameters that may hold a pointer, and what it does with them.
typedef struct Slot {
    uint32_t param, offset;
    unsigned access; // Access bits of rules/call.h
} Slot;

typedef struct Param {
    uint32_t offset, size; // within all the parameters, packed
} Param;

typedef struct Kernel {
    char *name; // mangled
    struct Image *image;
    bool studied; // the rest is filled in at the first use
    struct {
        Param *items;
        size_t count;
    } params;
    struct {
        Slot *items;
        size_t count;
    } slots;
    unsigned max_threads;        // its launch bounds, or 0
    unsigned max_dynamic_shared; // as the program set it, or 0
} Kernel;

typedef struct Variable {
    char *name;
    struct Image *image;
    uint64_t size;
} Variable;

// The value in a slot, for a launch given an array of parameter addresses or an `extra` array.
bool kernel_slot_value(const Kernel *kernel, const Slot *slot, void *const *params,
                       void *const *extra, Address *value);

// Completes what the device code could not tell, from the checker's summary if there is one.
void kernel_apply_summary(Kernel *kernel);

// The name without scope or parameters, for messages.
void kernel_short_name(const Kernel *kernel, char *name, size_t size);
