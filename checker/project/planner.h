// Makes the job for one file: from its database entry, from a neighbour's, or from guesses.
#pragma once

#include "project/database.h"
#include "project/guess.h"
#include "project/project.h"
#include "project/switches.h"

typedef struct Planner {
    const ProjectRequest *request;
    Project *project; // takes the notices and errors
    FileTable files;
    HeaderIndex headers;
    char *toolkit;          // the one asked for, else the one found; or null
    bool toolkit_is_chosen; // by the user, so that no command may name another
    Switches switches;      // on, in guessed jobs
    bool has_flags_file;    // a compile_flags.txt spoke for some job
} Planner;

// False if the toolkit that the user named is not one.
bool planner_init(Planner *planner, const ProjectRequest *request, Project *project);
void planner_free(Planner *planner);

Job planner_from_entry(Planner *planner, const Entry *entry);

// `neighbour` lends its flags, and may be null. Missing headers are looked for in `tree`.
Job planner_guess(Planner *planner, const char *path, const Entry *neighbour, const char *tree);

// Whether two jobs for one source may see different code in it.
bool planner_jobs_differ(Planner *planner, const Job *a, const Job *b);
