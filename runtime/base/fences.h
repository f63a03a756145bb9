// Host pages that are protected so that the program's next touch faults. The verifier raises
// them; the emulator steps over them to move bytes.
#pragma once

#include "runtime/base/ranges.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Fence {
    Range pages;
    uint64_t owner; // the address of the memory that it protects
    int protection;
    unsigned steps; // harmless accesses that have been let through one at a time
    bool holed;     // some pages have been opened
} Fence;

// Replaces any fences on the pages. Does nothing if the system refuses.
void fence_raise(uint64_t start, uint64_t size, int protection, uint64_t owner);
void fence_remove(Fence *fence);

const Ranges *fences(void);
bool fences_exist(void); // needs no lock

// A number that grows whenever a fence goes.
uint64_t fences_changes(void);

// Gives one page another protection until the fence is next raised.
void fence_set_page(Fence *fence, uint64_t page, int protection);

// Opens, and then closes again, the fenced pages that hold the bytes.
void fences_open(uint64_t start, uint64_t size);
void fences_close(uint64_t start, uint64_t size);

// Keeps the pages open while a kernel uses them, whatever fences are raised meanwhile.
void fences_hold(uint64_t start, uint64_t size);
void fences_let_go(uint64_t start, uint64_t size);

// Removes the fences on memory that is about to be given up.
void fences_remove(uint64_t start, uint64_t size);
