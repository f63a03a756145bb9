// Records of one size, found by the uint32_t that each begins with. Copying one is two memcpys;
// small ones, as on the checker's paths, have no index at all.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Table {
    char *records;
    uint32_t *index; // 2 * capacity slots, each a position plus one, or 0
    uint32_t count, capacity, record_size;
} Table;

// Ends the process if there is no memory: a verifier cannot go on without its books.
void *must_realloc(void *block, size_t size);

void *table_find(const Table *table, uint32_t key);

// The record for a key, added as zeros if it is new. Adding and removing move records.
void *table_add(Table *table, uint32_t key);
void table_remove(Table *table, uint32_t key);

Table table_copy(const Table *table);
void table_free(Table *table);

// Declares `item`, a pointer to each record in turn.
#define TABLE_EACH(Type, item, table)                                                              \
    for (__typeof__(Type) *item = (void *)(table).records;                                         \
         item && item < (__typeof__(item))(void *)(table).records + (table).count; item++)
