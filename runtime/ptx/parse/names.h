// A hash table from a name within a numbered scope to a number. A zeroed one is empty.
#pragma once

#include "runtime/ptx/parse/lexer.h"

typedef struct PtxNames {
    struct PtxName *entries;
    size_t count, capacity;
} PtxNames;

// The name's text must outlive the table, and the number must not be 0.
void ptx_names_set(PtxNames *names, uint32_t scope, PtxText name, uint32_t number);

// 0 if the name is not there.
uint32_t ptx_names_get(const PtxNames *names, uint32_t scope, PtxText name);

void ptx_names_free(PtxNames *names);
