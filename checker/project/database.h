// Reads compile_commands.json.
#pragma once

#include "support/vec.h"

typedef struct Entry {
    char *source, *directory; // absolute, with symlinks followed
    char *spelling;           // the source as the command names it, made absolute
    Strings command;
} Entry;

typedef VEC(Entry) Entries;

// The entries for C, C++ and CUDA sources. Returns what is wrong, to be freed, or null; the good
// entries are read in spite of bad ones.
char *database_read(const char *path, Entries *entries);
void database_free(Entries *entries);
