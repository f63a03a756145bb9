// Writes jumps over the starts of functions. A jump has five bytes and reaches 2 GiB, so it goes
// to a stub in pages that are mapped nearby.
#pragma once

#include "runtime/base/functions.h"

typedef struct Patch {
    const Function *function;
    unsigned char *code;
    size_t size;
} Patch;

typedef struct Patches {
    Patch *items;
    size_t count;
} Patches;

// All are in one module, which no thread is running yet. `keep_originals` moves the overwritten
// instructions, so that the functions can still be called. False if any that matters is left out.
bool patch_all(const Patches *patches, bool keep_originals);
