// The lines of the working tree that differ from a git revision.
#pragma once

#include "report/report.h"

typedef struct Changes Changes;

// "REV..." or "REV...HEAD" means the merge base. Null, with a failure in the report, if the
// revision cannot be read.
Changes *changes_open(Report *report, const char *revision);

// Drops the findings with no step in a changed line.
void changes_hide_others(Changes *changes);

void changes_free(Changes *changes);
