// Makes up what a database would have said: a file's language, standard and include folders.
#pragma once

#include "project/include_graph.h"

// The headers of the trees that have been searched so far. A zeroed index is empty.
typedef struct HeaderIndex {
    Map trees;
    Map newest; // from a file's name to its last entry in `headers`, plus 1
    VEC(struct IndexedHeader) headers;
} HeaderIndex;

// Adds the folders in which the job's missing headers turn up. They are looked for in the
// repository around the source, or else in `tree` and the usual folders just above it.
void guess_include_folders(Job *job, FileTable *table, HeaderIndex *index, const char *tree);

// Raises the language to CUDA or C++20, and includes CUDA's headers, where the code needs it.
void guess_dialect(Job *job, FileTable *table);

// With a toolkit clang, unlike nvcc, puts cuda.h ahead of every .cu file. One that has its own copy
// of that header's declarations is given the bundled declarations instead.
void guess_toolkit_clash(Job *job, FileTable *table);

void header_index_free(HeaderIndex *index);
