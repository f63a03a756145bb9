// Translates a command of nvcc, gcc, clang or cl into a job. It works from an allow-list: only
// what changes the meaning of the source is kept, so no plugin, tool or configuration file named
// by a project ever reaches libclang.
#pragma once

#include "project/job.h"
#include "project/relocation.h"

// Fills a job, whose source and directory are set, from a whole command line. The job's toolkit
// becomes the one that the command implies, if any. `relocation` may be null. Returns a problem, to
// be freed, or null.
char *flags_translate_command(Job *job, const Strings *command, const Relocation *relocation);

// For a file that has no command, and is taken to be compiled by nvcc.
void flags_assume_nvcc(Job *job);

// Adds flags that the user gave, with paths relative to `directory` (null: the working folder).
char *flags_translate_extra(Job *job, const char *directory, const char *const *flags,
                            size_t count);

// The language that a file's extension implies; false if it is not that of a source file.
bool flags_source_language(const char *path, Language *language);

// Removes the flags that make no sense in the job's language, and the repeated ones.
void flags_settle(Job *job);
