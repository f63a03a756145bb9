// Turns a finding's fix into edits of its file, after checking that the text there allows it.
#pragma once

#include "report/sources.h"

// It lies within one line.
typedef struct Edit {
    Span span;
    char *text;
} Edit;

typedef struct Repair {
    const Source *source;
    char *title;
    Edit edits[3]; // in order
    size_t edit_count;
} Repair;

// False, leaving the repair empty, if the finding has no fix that is safe here.
bool repair_plan(Sources *sources, const Finding *finding, Repair *repair);
void repair_free(Repair *repair);

// A new line's opening: the line end that the file uses at `line`, and that line's indentation.
// To be freed.
char *repair_new_line(const Source *source, uint32_t line);
