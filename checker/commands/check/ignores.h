// Inline suppression: `// cudavet: ignore[RULE, ...] reason`.
#pragma once

#include "link/program.h"
#include "report/report.h"

// The comments of the files looked at so far. A zeroed Ignores is empty.
typedef struct Ignores {
    VEC(struct FileIgnores *) files;
    Map numbers;
} Ignores;

// Whether a comment silences the finding. That comment is then no longer unused.
bool ignores_cover(Ignores *ignores, Sources *sources, const Finding *finding);

// Adds a note for each comment in a file that has silenced nothing, or is mistyped.
void ignores_report_unused(Ignores *ignores, Report *report, const char *file,
                           const Program *program);

void ignores_free(Ignores *ignores);
