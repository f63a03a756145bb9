// Finds and reads compile_commands.json.
#pragma once

#include "project/relocation.h"

typedef struct Entry {
    char *source, *directory; // absolute, with symlinks followed
    char *spelling;           // the source as the command names it, made absolute
    Strings command;
    const Relocation *relocation; // for the paths in the command; or null
} Entry;

typedef VEC(Entry) Entries;

// The entries for C, C++ and CUDA sources. Returns what is wrong, to be freed, or null; the good
// entries are read in spite of bad ones.
char *database_read(const char *path, Entries *entries);
void database_free(Entries *entries);

// Moves the entries of the database at `path` into `tree`, if they lie elsewhere and fit there.
// The relocation must outlive them.
void database_relocate(const char *path, Entries *entries, const char *tree,
                       Relocation *relocation);
