// The files that one run looks at, each read, hashed and prescanned at most once.
#pragma once

#include "project/job.h"
#include "project/prescan.h"
#include "support/hash.h"
#include "support/map.h"

typedef struct KnownFile {
    const char *path; // with symlinks followed
    bool is_read, is_prescanned, is_overlaid;
    const char *failure; // why it could not be read, or null
    size_t size;
    Hash hash;
    Prescan prescan;
} KnownFile;

// A zeroed table is empty.
typedef struct FileTable {
    const Overlay *overlays;
    size_t overlay_count;
    Map indexes; // from each spelling of a path
    VEC(KnownFile *) files;
    Arena arena;
} FileTable;

// The file at an absolute path, or null if there is none. The first does not read it; the second
// fills in its size and hash, or its failure; the third its prescan too.
KnownFile *file_table_find(FileTable *table, const char *path);
const KnownFile *file_table_hash(FileTable *table, const char *path);
const KnownFile *file_table_prescan(FileTable *table, const char *path);

// The text itself, which is read again; to be freed, or null.
char *file_table_text(FileTable *table, const KnownFile *file);

void file_table_free(FileTable *table);
