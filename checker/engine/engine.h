// The path-sensitive engine: runs a program's entry points against the state model.
#pragma once

#include "cache/store.h"
#include "link/program.h"
#include "report/finding.h"

typedef struct EngineOptions {
    Target target;
    unsigned jobs;
    // Only entry points that can reach code in this file, for an editor; null for all.
    const char *focus;
    const Store *store; // keeps each entry point's results between runs; may be null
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

typedef struct EngineReport {
    size_t entry_count;
    Functions cut_short;    // not followed from some caller for want of steps, so analysed alone
    Functions unfinished;   // out of steps even alone: their files are only partly analysed
    VEC(PointerFact) facts; // in the focus file; their strings live in the findings' arena
} EngineReport;

// Adds to `findings`, in an order that does not depend on `jobs`.
void engine_run(const Program *program, const EngineOptions *options, Findings *findings,
                EngineReport *report);
void engine_report_free(EngineReport *report);
