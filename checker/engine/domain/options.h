// What the engine is asked to do, and what it tells an editor.
#pragma once

#include "cache/store.h"
#include "journal/journal.h"
#include "report/finding.h"

typedef struct EngineOptions {
    Target target;
    unsigned jobs;
    // Only entry points that can reach code in this file, for an editor; null for all.
    const char *focus;
    const Store *store; // keeps each entry point's results between runs; may be null
    Journal *journal;   // for `why` and `--statistics`, which use no kept results; may be null
    void (*progress)(void *listener, size_t done, size_t total); // may be null
    void *listener;
} EngineOptions;

// What a pointer or handle argument was known to be, for an editor's hover.
typedef struct PointerFact {
    Location call;
    const char *text;        // the argument's source
    const char *description; // its kind and owning context
    Location made;
} PointerFact;
