// Judges #if conditions without the system headers, so that an answer may be "maybe".
#pragma once

#include "project/job.h"
#include "rules/truth.h"
#include "support/map.h"

typedef struct Macro {
    Truth defined;
    const char *text; // what follows its name in a #define
} Macro;

// The macros that a project's own flags and files have set. A zeroed table is empty.
typedef struct Macros {
    Map indexes;
    VEC(Macro) macros;
} Macros;

// The text must outlive the table.
void macros_set(Macros *macros, const char *name, size_t length, Macro macro);
void macros_predefine(Macros *macros, const Job *job);
void macros_free(Macros *macros);

Truth condition_judge(const Macros *macros, const char *text);
