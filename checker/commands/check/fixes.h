// Gathers the findings' repairs by file, then writes them or shows them as a patch.
#pragma once

#include "commands/check/check.h"
#include "report/repair.h"

typedef struct FileFix {
    const Source *source;
    VEC(Edit) edits; // in order, none overlapping
    size_t finding_count;
} FileFix;

typedef VEC(FileFix) Fixes;

// Takes the findings of a report in order. Each changed file is parsed again first, and left alone
// if that goes worse than before.
Fixes fixes_plan(const CheckRequest *request, const Analysis *analysis, Report *report);

// Returns how many findings were fixed. A file that cannot be written is a failure in the report.
size_t fixes_write(const Fixes *fixes, Report *report);

// A unified diff for `git apply` or `patch -p1`. For a terminal it is made safe to show instead.
void fixes_print_patch(FILE *out, const Fixes *fixes, bool for_terminal, bool color);

void fixes_free(Fixes *fixes);

// Part of a file as it will be; to be freed.
char *file_fix_text(const FileFix *fix, Span span, size_t *size);
