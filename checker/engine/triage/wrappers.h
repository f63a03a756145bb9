// Moves a finding from the CUDA call inside a wrapper to the line that gave the wrapper its
// pointer.
#pragma once

#include "engine/triage/candidate.h"

typedef struct Placement {
    const CallContext *context;
    const IrInstr *instr;
    const char *inner_name, *outer_name; // of the pointer; null if nothing moved
} Placement;

// `site` is where the violation would otherwise be shown.
Placement placement_of(const Analysis *analysis, const Violation *violation, Site site);

// The outermost call that a site is part of, if only wrappers lie between. Sites within wrappers
// are told apart by it.
const IrInstr *call_of_wrappers(const SiteRecord *site);

// The message then names the caller's pointer; its text lives in the arena.
void move_to_caller(Finding *finding, Placement placement, Arena *arena);
