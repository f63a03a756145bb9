// A project with optional CUDA support keeps it behind a macro that its build defines. With no
// database to say so, the check would see none of that code, and look clean.
#pragma once

#include "project/include_graph.h"

typedef struct Switch {
    char *macro;
    char *file;    // all of whose CUDA calls are behind it
    bool is_local; // it is set for that file alone
} Switch;

typedef VEC(Switch) Switches;

// Adds the job's switch, unless its own files decide that macro.
void switches_find(Switches *switches, FileTable *table, const Job *job);

// A switch may change the layout of a record, so it is set for every file. But one that does not
// name CUDA, and would cost this job CUDA calls, chooses between variants. It is kept to the files
// that need it:
//
//     #ifdef ON_CONSOLE            // console.c, whole        #ifndef ON_CONSOLE  // app.c
//     ... cudaFree(p) ...                                     cudaFree(p);
void switches_confine(Switches *switches, FileTable *table, const Job *job);

void switches_apply(const Switches *switches, Job *job);
void switches_free(Switches *switches);

void switches_tell(const Switches *switches, Strings *notices);
