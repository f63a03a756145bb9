// Decides which findings are shown, and at what level.
#pragma once

#include "commands/check/check.h"

// Orders the findings, and drops duplicates and those that are ignored, excluded or turned off.
// Doing it again changes nothing.
void triage(Report *report, const Config *config);

// The same, just after a check: it also adds a note for each ignore comment that silenced nothing.
void triage_check(Report *report, const Config *config, const Analysis *analysis);

// Drops the findings that `hides` picks, and returns how many.
size_t triage_hide(Report *report, bool (*hides)(const Finding *, void *), void *context);
