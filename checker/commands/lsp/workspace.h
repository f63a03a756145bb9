// The rest of a project, kept in memory as IR for findings across files. It is parsed in the
// background, from the files as they are saved.
#pragma once

#include "commands/lsp/setup.h"
#include "commands/lsp/task.h"

typedef VEC(size_t) JobNumbers;

// For each symbol's key, the jobs that have something to do with it.
typedef struct SymbolIndex {
    Map numbers;
    VEC(JobNumbers) lists;
} SymbolIndex;

typedef struct Workspace {
    char *origin; // a compile_commands.json, or a folder that has none
    Hash stamp;   // of the origin and the configuration, when they were read
    Project project;
    WorkerOptions workers;
    Extraction *extractions; // one for each job; null until they have been parsed once
    SymbolIndex definers, users;
    Task indexer;
    bool in_use;   // some open document belongs to it
    bool outdated; // something was saved since the indexer began
} Workspace;

// What governs a file: its database, else the editor's folder around it. To be freed; or null.
char *workspace_origin(const Setup *setup, const char *path, const Strings *folders);

// Takes over `origin`.
Workspace *workspace_new(char *origin);
void workspace_free(Workspace *workspace);

// Changes when the configuration that governs these null-terminated places does.
Hash workspace_settings_stamp(const Setup *setup, const char *const *places);

// Reads the project again if its database or configuration has changed, and then returns true.
bool workspace_refresh(Workspace *workspace, const Setup *setup);

// Starts the indexer, if there is need and it is idle.
void workspace_index(Workspace *workspace);

// Takes the indexer's output. True if any unit changed.
bool workspace_take_index(Workspace *workspace);

bool workspace_job_reads(const Workspace *workspace, size_t job, const char *path);

// Adds the jobs that define what a unit uses, or use what it defines, unless they are `seen`.
void workspace_add_neighbours(const Workspace *workspace, const IrUnit *unit, bool *seen,
                              JobNumbers *jobs);
